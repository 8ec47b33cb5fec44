#include "engine/protocol/protocol.h"

#include <istream>
#include <ostream>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

// The build writes protocols.inc from the folders that have a register.cc.
#define QIYUAN_ENTRY(protocol)         \
  namespace qiyuan::protocol {         \
  void Register(ProtocolTable& table); \
  }
#include "protocols.inc"
#undef QIYUAN_ENTRY

namespace qiyuan {
namespace {

// The next line, or an error for one that is too long; nothing at the end of input.
std::optional<absl::StatusOr<std::string>> ReadLine(std::istream& input) {
  std::string line;
  std::size_t length = 0;
  std::streambuf& buffer = *input.rdbuf();
  for (int next = buffer.sbumpc(); next != '\n'; next = buffer.sbumpc()) {
    if (next == std::streambuf::traits_type::eof()) {
      if (length == 0) return std::nullopt;
      break;
    }
    if (++length <= kMaxLineBytes) line.push_back(static_cast<char>(next));
  }
  if (length > kMaxLineBytes) return BadInput("a line may have at most ", kMaxLineBytes, " bytes");
  return std::string(absl::StripSuffix(absl::StripPrefix(line, "\xEF\xBB\xBF"), "\r"));
}

// GTP takes what no other protocol claims, since it can answer anything with an error.
const ProtocolEntry& ProtocolOf(absl::string_view first_line) {
  for (const ProtocolEntry& entry : Protocols()) {
    if (entry.recognises(first_line)) return entry;
  }
  return **FindProtocol("gtp");
}

}  // namespace

std::pair<absl::string_view, absl::string_view> SplitFirstWord(absl::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  const absl::string_view word = line.substr(0, line.find_first_of(" \t"));
  return {word, absl::StripAsciiWhitespace(line.substr(word.size()))};
}

void Output::Line(absl::string_view text) {
  const absl::MutexLock lock(&mutex_);
  stream_ << text << '\n' << std::flush;
}

const ProtocolTable& Protocols() {
  static const ProtocolTable protocols = [] {
    ProtocolTable table;
#define QIYUAN_ENTRY(protocol) protocol::Register(table);
#include "protocols.inc"
#undef QIYUAN_ENTRY
    return table;
  }();
  return protocols;
}

absl::StatusOr<const ProtocolEntry*> FindProtocol(absl::string_view name) {
  std::vector<std::string> names;
  for (const ProtocolEntry& entry : Protocols()) names.push_back(entry.name);
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(name, "protocol", names));
  return &Protocols()[index];
}

absl::Status Speak(absl::string_view name, absl::string_view game, std::istream& input,
                   std::ostream& output) {
  Output lines(output);
  std::unique_ptr<Protocol> protocol;
  const auto start = [&](const ProtocolEntry& entry) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(protocol,
                            entry.new_engine(game.empty() ? entry.default_game : game, lines));
    return absl::OkStatus();
  };
  if (!name.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(const ProtocolEntry* entry, FindProtocol(name));
    QIYUAN_RETURN_IF_ERROR(start(*entry));
  }
  while (const auto line = ReadLine(input)) {
    if (!protocol) {
      const absl::string_view text = line->ok() ? absl::StripAsciiWhitespace(**line) : "?";
      if (text.empty()) continue;
      QIYUAN_RETURN_IF_ERROR(start(ProtocolOf(text)));
    }
    if (!line->ok()) {
      protocol->Refuse(line->status());
    } else if (!protocol->Handle(**line)) {
      return absl::OkStatus();
    }
  }
  if (protocol) protocol->EndOfInput();
  return absl::OkStatus();
}

}  // namespace qiyuan
