#include "engine/records/sgf.h"

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "rules/text.h"

namespace qiyuan::records {
namespace {

// Both are far beyond any real game, and keep a wrong file from using up the memory.
constexpr std::size_t kMostBytes = 16 << 20;
constexpr std::size_t kMostNodes = 10'000;

bool Consume(absl::string_view& text, absl::string_view token) {
  text = absl::StripLeadingAsciiWhitespace(text);
  return absl::ConsumePrefix(&text, token);
}

// From after the opening bracket.
absl::StatusOr<std::string> ConsumeValue(absl::string_view& text) {
  std::string value;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ']') {
      text.remove_prefix(at + 1);
      return value;
    }
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    value += text[at];
  }
  return BadInput("a value lacks its closing ]");
}

absl::Status ConsumeProperty(absl::string_view& text, SgfNode& node) {
  std::string name;
  for (; !text.empty() && absl::ascii_isalpha(text[0]); text.remove_prefix(1)) {
    // Old files spell names out, as in AddBlack for AB.
    if (absl::ascii_isupper(text[0])) name += text[0];
  }
  if (name.empty() || !Consume(text, "[")) return BadInput("not a property: ", Quoted(text));
  do {
    QIYUAN_ASSIGN_OR_RETURN(std::string value, ConsumeValue(text));
    node[name].push_back(std::move(value));
  } while (Consume(text, "["));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<SgfNode>> ParseSgfMainLine(absl::string_view text) {
  // Mail headers and the like may come first.
  do {
    const std::size_t start = text.find('(');
    if (start == absl::string_view::npos) return BadInput("there is no SGF game in it");
    text.remove_prefix(start + 1);
  } while (!Consume(text, ";"));

  std::vector<SgfNode> nodes(1);
  while (!Consume(text, ")")) {
    if (text.empty()) return BadInput("the game lacks its closing )");
    if (Consume(text, "(")) continue;
    if (Consume(text, ";")) {
      if (nodes.size() == kMostNodes) return BadInput("the game has over ", kMostNodes, " nodes");
      nodes.emplace_back();
    } else {
      QIYUAN_RETURN_IF_ERROR(ConsumeProperty(text, nodes.back()));
    }
  }
  return nodes;
}

absl::StatusOr<std::vector<SgfNode>> ReadSgfMainLine(const std::string& path) {
  std::error_code error;
  const auto bytes = std::filesystem::file_size(path, error);
  if (error) return BadInput(Quoted(path), ": ", error.message());
  if (bytes > kMostBytes) return BadInput(Quoted(path), " is over ", kMostBytes >> 20, " MB");
  std::string text(bytes, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    return BadInput(Quoted(path), " cannot be read");
  }
  return ParseSgfMainLine(text);
}

}  // namespace qiyuan::records
