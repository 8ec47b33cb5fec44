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

// False once the protocol is told to quit.
bool Deliver(const absl::StatusOr<std::string>& line, Protocol& protocol) {
  if (line.ok()) return protocol.Handle(*line);
  protocol.Refuse(line.status());
  return true;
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

void Converse(Protocol& protocol, std::istream& input) {
  while (const auto line = ReadLine(input)) {
    if (!Deliver(*line, protocol)) return;
  }
  protocol.EndOfInput();
}

absl::Status Speak(absl::string_view name, absl::string_view game, std::istream& input,
                   std::ostream& output) {
  const ProtocolEntry* entry = nullptr;
  if (!name.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(entry, FindProtocol(name));
  }
  std::optional<absl::StatusOr<std::string>> first;
  while (entry == nullptr) {
    first = ReadLine(input);
    if (!first) return absl::OkStatus();
    const absl::string_view text = first->ok() ? absl::StripAsciiWhitespace(**first) : "?";
    if (!text.empty()) entry = &ProtocolOf(text);
  }
  Output lines(output);
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Protocol> protocol,
                          entry->new_engine(game.empty() ? entry->default_game : game, lines));
  if (!first || Deliver(*first, *protocol)) Converse(*protocol, input);
  return absl::OkStatus();
}

}  // namespace qiyuan
