#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/ply/rows.hpp>

namespace tessera::ply {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

}  // namespace

Rows::Rows(std::string_view contents, const Header& header, polygons::Repairs& repairs)
    : header_(&header), repairs_(&repairs), unread_(contents.substr(header.bytes)) {
  if (header.byte_order) return;
  // From the top, so that messages count the header's lines too.
  polygons::Statements& text =
      text_.emplace(polygons::without_padding(contents), header.file, polygons::Backslash::is_plain);
  while (text.next()) {
    if (text.keyword() == "end_header") break;
  }
}

void Rows::start(const Element& element) {
  element_ = &element;
  rows_read_ = 0;
  std::size_t least_bytes = 0;
  for (const Property& property : element.properties) {
    least_bytes += text_ ? 1 : (property.length_type != nullptr ? property.length_type : property.type)->bytes;
  }
  if (least_bytes > 0 && element.rows > unread_.size() / least_bytes) {
    throw DataError(fmt::format("{}: the element {} counts {} rows, which do not fit in the file; is it cut off?",
                                header_->file, polygons::cited(element.name), element.rows));
  }
}

bool Rows::next() {
  if (rows_read_ == element_->rows || element_->properties.empty()) return false;
  if (text_) {
    if (!text_->next()) {
      fail(fmt::format("the file ends after {} of the {} rows of {}; is it cut off?", rows_read_, element_->rows,
                       polygons::cited(element_->name)));
    }
    first_word_ = text_->keyword();
  }
  ++rows_read_;
  values_.clear();
  starts_.assign(1, 0);
  for (const Property& property : element_->properties) {
    if (property.length_type != nullptr) {
      read_list(property);
    } else {
      values_.push_back(read_value(*property.type).value_or(kNotANumber));
    }
    starts_.push_back(values_.size());
  }
  if (text_ && !next_word().empty()) repairs_->note("a row has more values than the header names", *this);
  return true;
}

void Rows::finish() {
  const bool has_more = text_ ? text_->next() : unread_.find_first_not_of("\r\n") != std::string_view::npos;
  if (has_more) repairs_->note("more data follows than the header counts, and is ignored", *this);
}

void Rows::read_list(const Property& property) {
  const double length = read_value(*property.length_type).value_or(0);
  if (length < 0 || length != std::floor(length)) {
    fail(fmt::format("the list {} has a length of {}", polygons::cited(property.name), length));
  }
  if (length > static_cast<double>(unread_.size())) {
    fail(fmt::format("a list of {} values does not fit in the file; is it cut off?", length));
  }
  for (auto left = static_cast<std::size_t>(length); left > 0; --left) {
    const std::optional<double> value = read_value(*property.type);
    values_.push_back(value.value_or(kNotANumber));
    if (!value) break;
  }
}

std::optional<double> Rows::read_value(const NumberType& type) {
  if (const std::optional<std::endian> order = header_->byte_order) {
    if (unread_.size() < type.bytes) fail("the file ends here; is it cut off?");
    const double value = type.read(unread_.data(), *order);
    unread_.remove_prefix(type.bytes);
    return polygons::fits_float(value) ? value : kNotANumber;
  }
  std::string_view word = next_word();
  // All the strips of a model are one row, which writers break into lines.
  if (word.empty() && text_ && element_->name == "tristrips" && text_->next()) word = text_->keyword();
  if (!word.empty()) return polygons::to_number(word).value_or(kNotANumber);
  if (text_ && text_->is_unterminated()) fail("the file ends here; is it cut off?");
  return std::nullopt;
}

std::string_view Rows::next_word() {
  return first_word_.empty() && text_ ? text_->word() : std::exchange(first_word_, {});
}

double Rows::number(Column column) const {
  const std::span<const double> values = list(column);
  return values.empty() ? kNotANumber : values.front();
}

std::span<const double> Rows::list(Column column) const {
  if (!column) return {};
  return std::span(values_).subspan(starts_[*column], starts_[*column + 1] - starts_[*column]);
}

std::string Rows::place() const {
  if (text_) return text_->place();
  if (rows_read_ == 0) return header_->file;
  return fmt::format("{}: {} {}", header_->file, printable(element_->name), rows_read_ - 1);
}

void Rows::fail(std::string_view reason) const { throw DataError(fmt::format("{}: {}", place(), reason)); }

}  // namespace tessera::ply
