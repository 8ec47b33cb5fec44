#include "eval/learn/sealed_file.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "rules/common/hashing.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t kWord = sizeof(std::uint64_t);

std::string Checksum(absl::string_view bytes) {
  std::uint64_t sum = bytes.size();
  for (std::size_t start = 0; start < bytes.size(); start += kWord) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + start, std::min(kWord, bytes.size() - start));
    sum = Mix(sum + word);
  }
  return {reinterpret_cast<const char*>(&sum), kWord};
}

}  // namespace

absl::StatusOr<SealedFile> SealedFile::Open(absl::string_view bytes, absl::string_view format,
                                            int latest_version) {
  absl::string_view rest = bytes;
  if (!absl::ConsumePrefix(&rest, absl::StrCat(format, " "))) {
    return BadInput("it is not a ", format, " file");
  }
  const absl::string_view version = rest.substr(0, rest.find_first_of("\r\n"));
  if (!ParseInt(version, "", 1, latest_version).ok()) {
    return BadInput("it has version ", Quoted(version), ", and this program reads up to version ",
                    latest_version);
  }
  const absl::string_view body = bytes.substr(0, bytes.size() - std::min(kWord, bytes.size()));
  const std::size_t head_end = body.find("\n\n");
  if (head_end == absl::string_view::npos || bytes.substr(body.size()) != Checksum(body)) {
    return BadInput("it is damaged or cut short: its checksum is wrong");
  }
  SealedFile file{.fields = {}, .payload = body.substr(head_end + 2)};
  for (const absl::string_view line : absl::StrSplit(body.substr(0, head_end), '\n')) {
    std::pair<std::string, std::string> field = absl::StrSplit(line, absl::MaxSplits(": ", 1));
    if (!field.second.empty()) file.fields.insert(std::move(field));
  }
  return file;
}

std::string SealedFile::Seal(absl::string_view format, int version) const {
  std::string bytes = absl::StrCat(format, " ", version, "\n");
  for (const auto& [key, value] : fields) {
    absl::StrAppend(&bytes, key, ": ", absl::StrReplaceAll(value, {{"\n", " "}}), "\n");
  }
  absl::StrAppend(&bytes, "\n", payload);
  bytes += Checksum(bytes);
  return bytes;
}

std::string SealedFile::Text(const std::string& key) const {
  const auto found = fields.find(key);
  return found == fields.end() ? "" : found->second;
}

absl::StatusOr<int> SealedFile::Number(const std::string& key, int min, int max) const {
  return ParseInt(Text(key), absl::StrCat("its field '", key, "'"), min, max);
}

}  // namespace qiyuan
