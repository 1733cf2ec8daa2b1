#include <algorithm>
#include <map>
#include <utility>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/prepare/coincidence.hpp>
#include <tessera/renderer/prepare/face_search.hpp>

namespace tessera {
namespace {

/// An object of which fewer faces than this share lie in others only touches them, as a box does the floor.
constexpr double kLeastShare = 0.75;
constexpr int kMostLevels = 8;

/// What was found under some faces of one object.
struct Survey {
  int faces = 0;
  std::vector<std::vector<Contact>> contacts;  ///< For each of those that has any.
};

class Surveyor {
 public:
  Surveyor(const PreparedScene& scene, Culling culling)
      : scene_(scene), culling_(culling), search_(scene.objects(), bounds_of_solids(scene)) {}

  std::vector<Standing> find_standings() {
    const int count = static_cast<int>(scene_.pose().instances.size());
    // A scene with few objects can afford a closer look at each.
    const int most_faces = std::clamp(2048 / std::max(count, 1), 4, 128);
    std::vector<Survey> surveys(count);
    parallel_for(count, [&](int object) { surveys[object] = survey(object, most_faces); });

    std::vector<Standing> standings(scene_.objects().size());
    std::vector<std::pair<int, int>> decals_and_hosts;
    for (int object = 0; object < count; ++object) {
      if (scene_.is_stroke(object)) {
        standings[object].is_stroke_in_face = !surveys[object].contacts.empty();
        continue;
      }
      mark_doubled(object, surveys[object], standings);
      for (const int host : hosts_of(object, surveys[object])) decals_and_hosts.emplace_back(object, host);
    }
    for (int round = 0; round < kMostLevels; ++round) {
      for (const auto& [decal, host] : decals_and_hosts) {
        standings[decal].level = std::clamp(standings[host].level + 1, standings[decal].level, kMostLevels);
      }
    }
    return standings;
  }

 private:
  static std::vector<Box> bounds_of_solids(const PreparedScene& scene) {
    std::vector<Box> bounds(scene.pose().instances.size());
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      if (!scene.is_stroke(i)) bounds[i] = scene.objects()[i].bounds;
    }
    return bounds;
  }

  const Instance& instance(int object) const { return scene_.pose().instances[object]; }
  const Material& material(int object) const { return scene_.materials()[instance(object).material]; }
  bool is_blended(int object) const { return material(object).alpha_mode == AlphaMode::blend; }
  bool is_two_sided(int object) const { return shows_both_sides(material(object), culling_); }
  std::size_t face_count(int object) const {
    return instance(object).mesh->indices.size() / corners_of(instance(object).mesh->topology);
  }

  Survey survey(int object, int most_faces) const {
    const std::size_t count = face_count(object);
    const std::size_t faces = std::min<std::size_t>(count, most_faces);
    const bool one_contact_counts = is_two_sided(object) || is_blended(object) || scene_.is_stroke(object);
    Survey found;
    std::vector<Contact> contacts;
    for (std::size_t i = 0; i < faces; ++i) {
      const Face face = face_of(instance(object), (2 * i + 1) * count / (2 * faces), scene_.objects()[object].mirrored);
      if (face.normal == glm::dvec3(0) && !scene_.is_stroke(object)) continue;
      ++found.faces;
      contacts.clear();
      search_.find_contacts(object, face, contacts);
      if (!contacts.empty()) found.contacts.push_back(contacts);
      // Most objects are no decals, and show it at once.
      const int misses = found.faces - static_cast<int>(found.contacts.size());
      if (!one_contact_counts && misses > 1 + found.faces * (1 - kLeastShare)) return {};
    }
    return found;
  }

  template <class Test>
  static bool holds_for_most(const Survey& survey, Test test) {
    const auto passes = [&](const std::vector<Contact>& list) { return std::any_of(list.begin(), list.end(), test); };
    const auto count = std::count_if(survey.contacts.begin(), survey.contacts.end(), passes);
    return count > 0 && static_cast<double>(count) >= kLeastShare * survey.faces;
  }

  void mark_doubled(int object, const Survey& survey, std::vector<Standing>& standings) const {
    if (!is_two_sided(object)) return;
    const bool is_lining =
        !is_blended(object) && holds_for_most(survey, [](const Contact& contact) { return contact.is_opposed; });
    for (const std::vector<Contact>& contacts : survey.contacts) {
      for (const Contact& contact : contacts) {
        if (!contact.is_opposed || !(contact.shares_edge || is_lining)) continue;
        standings[object].is_doubled = standings[contact.object].is_doubled = true;
      }
    }
  }

  /// What `object` is a decal on.
  std::vector<int> hosts_of(int object, const Survey& survey) {
    const auto carries = [&](const Contact& contact) {
      const bool is_turned_label = is_blended(object) && is_two_sided(object) && !contact.shares_edge;
      return contact.object != object && (!contact.is_opposed || is_turned_label) && lies_under(contact.object, object);
    };
    std::vector<int> hosts;
    if (!is_blended(object) && !holds_for_most(survey, carries)) return hosts;
    for (const std::vector<Contact>& contacts : survey.contacts) {
      for (const Contact& contact : contacts) {
        if (carries(contact) && std::count(hosts.begin(), hosts.end(), contact.object) == 0)
          hosts.push_back(contact.object);
      }
    }
    return hosts;
  }

  /// Blended lies on solid, and else small lies on large, and else masked on opaque.
  bool lies_under(int host, int decal) {
    if (is_blended(host) != is_blended(decal)) return is_blended(decal);
    if (std::abs(area(host) - area(decal)) > area(decal) * 1e-3) return area(host) > area(decal);
    return material(host).alpha_mode == AlphaMode::opaque && material(decal).alpha_mode == AlphaMode::mask;
  }

  double area(int object) {
    const auto [entry, is_new] = areas_.try_emplace(object, 0);
    for (std::size_t i = 0; is_new && i < face_count(object); ++i) {
      entry->second += glm::length(face_of(instance(object), i, false).normal) / 2;
    }
    return entry->second;
  }

  const PreparedScene& scene_;
  Culling culling_;
  FaceSearch search_;
  std::map<int, double> areas_;
};

}  // namespace

void Coincidence::update(const PreparedScene& scene, Culling culling) {
  const auto is_two_sided = [&](const Material& material) { return shows_both_sides(material, culling); };
  if (revision_ == scene.revision() && std::ranges::equal(two_sided_, scene.materials(), {}, {}, is_two_sided)) return;
  standings_ = Surveyor(scene, culling).find_standings();
  if (std::count(standings_.begin(), standings_.end(), Standing{}) == std::ssize(standings_)) standings_.clear();
  revision_ = scene.revision();
  two_sided_.resize(scene.materials().size());
  std::transform(scene.materials().begin(), scene.materials().end(), two_sided_.begin(), is_two_sided);
}

}  // namespace tessera
