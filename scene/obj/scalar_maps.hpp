#pragma once

#include <map>
#include <memory>

#include <tessera/shading/material.hpp>

namespace tessera::obj {

/// Internal: finds one number for each texel, in images that may have four. Each image is examined once.
class ScalarMaps {
 public:
  using SharedImage = std::shared_ptr<const TextureImage>;

  /// Whether the map is in the image's alpha rather than its colour.
  bool is_in_alpha(Map map, const SharedImage& image);
  /// An image whose first channel is the luminance: the same one, if it is grey.
  SharedImage luminance(const SharedImage& image);

 private:
  struct Survey {
    bool is_grey = true;
    bool color_varies = false;
    bool alpha_varies = false;
    SharedImage luminance;
  };

  Survey& survey(const SharedImage& image);

  std::map<SharedImage, Survey> surveys_;
};

}  // namespace tessera::obj
