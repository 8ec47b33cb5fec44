#include "eval/resnet/model_reader.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "rules/common/text.h"

namespace qiyuan::resnet {

absl::StatusOr<std::string> Gunzip(absl::string_view bytes) {
  constexpr std::size_t kChunk = 1 << 20;
  constexpr std::size_t kMostRatio = 16;
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  z_stream stream = {};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  std::string plain;
  int result = inflateInit2(&stream, kGzipWindow);
  while (result == Z_OK && plain.size() <= kMostRatio * bytes.size()) {
    plain.resize(plain.size() + kChunk);
    stream.next_out = reinterpret_cast<Bytef*>(&plain[plain.size() - kChunk]);
    stream.avail_out = kChunk;
    result = inflate(&stream, Z_NO_FLUSH);
    plain.resize(plain.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  if (result == Z_STREAM_END) return plain;
  if (result == Z_OK) return BadInput("it unpacks to more than ", kMostRatio, " times its size");
  return BadInput("it is damaged or cut short: it cannot be unpacked");
}

void ModelReader::RequireOfLayer(bool condition, absl::string_view cause) {
  if (!condition) Require(false, "it is damaged: the layer ", Quoted(layer_), " ", cause);
}

absl::string_view ModelReader::Word() {
  if (!status_.ok()) return "";
  rest_ = absl::StripLeadingAsciiWhitespace(rest_);
  const absl::string_view word =
      rest_.substr(0, std::ranges::find_if(rest_, absl::ascii_isspace) - rest_.begin());
  rest_.remove_prefix(word.size());
  Require(!word.empty(), "it is cut short");
  return word;
}

int ModelReader::Integer(absl::string_view what, int min, int max) {
  const absl::StatusOr<int> number = ParseInt(Word(), what, min, max);
  if (!number.ok()) Require(false, "at ", Quoted(layer_), ", ", number.status().message());
  return number.value_or(min);
}

float ModelReader::Positive(absl::string_view what) {
  float number = 1;
  const bool is_sound = absl::SimpleAtof(Word(), &number) && number > 0 && std::isfinite(number);
  RequireOfLayer(is_sound, absl::StrCat("has a wrong ", what));
  return number;
}

std::vector<float> ModelReader::Floats(std::size_t count) {
  rest_ = absl::StripLeadingAsciiWhitespace(rest_);
  const bool is_binary = absl::ConsumePrefix(&rest_, "@BIN@");
  // As text, a number takes at least a digit and a space.
  RequireOfLayer(count <= (is_binary ? rest_.size() / sizeof(float) : (rest_.size() + 1) / 2),
                 "claims more numbers than the file has left");
  if (!status_.ok()) return {};
  std::vector<float> numbers(count);
  if (is_binary) {
    std::memcpy(numbers.data(), rest_.data(), count * sizeof(float));
    rest_.remove_prefix(count * sizeof(float));
  }
  for (float& number : numbers) {
    RequireOfLayer((is_binary || absl::SimpleAtof(Word(), &number)) && std::isfinite(number),
                   "holds something that is not a number");
    if (!status_.ok()) return {};
  }
  return numbers;
}

bool ModelReader::AtEnd() const { return absl::StripLeadingAsciiWhitespace(rest_).empty(); }

}  // namespace qiyuan::resnet
