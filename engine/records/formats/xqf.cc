// XQStudio's XQF. Version 1.0 is public and is what we write; later ones scramble the same layout.

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "engine/records/bytes.h"
#include "engine/records/format.h"
#include "engine/records/formats/xiangqi_board.h"
#include "engine/records/notes.h"
#include "rules/common/status.h"

namespace qiyuan::records {
namespace {

constexpr int kPlainXqf = 10;
constexpr std::size_t kXqfMenAt = 0x10;
constexpr std::size_t kXqfMoverAt = 0x32;
constexpr std::size_t kXqfResultAt = 0x33;
constexpr std::size_t kXqfKindAt = 0x40;
constexpr std::size_t kXqfNodesAt = 0x400;
// Added to a move's two points.
constexpr int kXqfOriginBias = 24;
constexpr int kXqfTargetBias = 32;

// A whole game, an opening, a middle game and an endgame. The header is DhtmlXQ's.
constexpr char kXqfKindHeader[] = "type";
constexpr std::array<absl::string_view, 4> kXqfKinds = {"全局", "布局", "中局", "残局"};

// The kind that goes without saying.
std::size_t UsualXqfKind(const Record& record) { return record.start.empty() ? 0 : 3; }

// A byte for the length, then the text.
struct XqfField {
  const char* name;
  std::size_t at;
  std::size_t size;
};
constexpr XqfField kXqfFields[] = {
    {"title", 0x50, 64},  {"event", 0xD0, 64},      {"date", 0x110, 16},  {"place", 0x120, 16},
    {"seat0", 0x130, 16}, {"seat1", 0x140, 16},     {"clock", 0x150, 64}, {"time0", 0x190, 16},
    {"time1", 0x1A0, 16}, {"annotator", 0x1D0, 16}, {"author", 0x1E0, 16}};

bool IsXqf(absl::string_view head) {
  return absl::StartsWith(head, "XQ") && head.size() > 2 && ByteAt(head, 2) < ' ';
}

int PointOfXqf(int byte) { return PointAt((byte & 0xFF) / 10, 9 - (byte & 0xFF) % 10); }
int XqfOfPoint(int point) { return point == kNoPoint ? 0xFF : 10 * (point % 9) + 9 - point / 9; }

class XqfReader {
 public:
  XqfReader(absl::string_view bytes, RecordBuilder& builder)
      : bytes_(bytes), version_(ByteAt(bytes, 2)), builder_(builder) {}

  absl::Status Read() {
    if (!IsXqf(bytes_) || bytes_.size() < kXqfNodesAt + 4)
      return BadInput("it is no XQF file, or is cut short");
    if (version_ > kPlainXqf) Unscramble();
    QIYUAN_ASSIGN_OR_RETURN(const Node root, TakeNode());
    const int first_origin = root.kin.has_child
                                 ? PointOfXqf(ByteAt(bytes_, at_) - kXqfOriginBias - origin_key_)
                                 : kNoPoint;
    QIYUAN_RETURN_IF_ERROR(
        StartXiangqi(BoardOfMen(Men()), first_origin, ByteAt(bytes_, kXqfMoverAt), builder_));
    for (const XqfField& field : kXqfFields) {
      const std::size_t length = std::min<std::size_t>(ByteAt(bytes_, field.at), field.size - 1);
      builder_.Header(field.name, absl::StripAsciiWhitespace(Text(field.at + 1, length)));
    }
    const std::size_t kind = ByteAt(bytes_, kXqfKindAt);
    if (kind < kXqfKinds.size() && kind != UsualXqfKind(RecordOfStart(builder_.game())))
      builder_.Header(kXqfKindHeader, kXqfKinds[kind]);
    builder_.record().result = ResultOfCode(ByteAt(bytes_, kXqfResultAt));
    ReadNote(root.comment, builder_);
    if (!root.kin.has_child || at_ == bytes_.size()) return absl::OkStatus();
    return ReadInPrefixOrder(builder_, [&]() -> absl::StatusOr<Kin> {
      QIYUAN_ASSIGN_OR_RETURN(const Node node, TakeNode());
      QIYUAN_RETURN_IF_ERROR(PlayPoints(node.from, node.to, builder_));
      ReadNote(node.comment, builder_);
      return node.kin;
    });
  }

 private:
  struct Node {
    int from;
    int to;
    Kin kin;
    std::string comment = {};
  };

  // Bytes 3 to 15 hold a mask, four spare numbers, four bytes to mix in, and four seeds.
  void Unscramble() {
    const auto seed = [&](int index) { return ByteAt(bytes_, 12 + index); };
    const auto stirred = [](int byte) { return 54 * byte * byte + 221; };
    men_key_ = stirred(seed(1)) * seed(1) & 0xFF;
    origin_key_ = stirred(seed(2)) * men_key_ & 0xFF;
    target_key_ = stirred(seed(3)) * origin_key_ & 0xFF;
    length_key_ = (256 * seed(0) + seed(1)) % 32000 + 767;
    constexpr absl::string_view kPad = "[(C) Copyright Mr. Dong Shiwei.]";
    for (std::size_t at = kXqfNodesAt; at < bytes_.size(); ++at) {
      const int mask = (seed(at % 4) & ByteAt(bytes_, 3)) | ByteAt(bytes_, 8 + at % 4);
      bytes_[at] = static_cast<char>(bytes_[at] - (kPad[at % kPad.size()] & mask));
    }
  }

  XiangqiMen Men() const {
    XiangqiMen men;
    const std::size_t turn = version_ >= 12 ? men_key_ + 1 : 0;
    for (std::size_t man = 0; man < men.size(); ++man) {
      men[(man + turn) % men.size()] = PointOfXqf(ByteAt(bytes_, kXqfMenAt + man) - men_key_);
    }
    return men;
  }

  std::string Text(std::size_t at, std::size_t length) const {
    const absl::string_view text = absl::string_view(bytes_).substr(at, length);
    return io::DecodeText(text.substr(0, text.find('\0')), builder_.EncodingOr(io::kGbk))
        .value_or("");
  }

  absl::StatusOr<Node> TakeNode() {
    const bool is_plain = version_ <= kPlainXqf;
    const int flags = ByteAt(bytes_, at_ + 2);
    Node node = {
        PointOfXqf(ByteAt(bytes_, at_) - kXqfOriginBias - origin_key_),
        PointOfXqf(ByteAt(bytes_, at_ + 1) - kXqfTargetBias - target_key_),
        {(flags & (is_plain ? 0xF0 : 0x80)) != 0, (flags & (is_plain ? 0x0F : 0x40)) != 0}};
    const bool has_length = is_plain || (flags & 0x20) != 0;
    const std::size_t length = has_length ? NumberAt(bytes_, at_ + 4, 4) - length_key_ : 0;
    at_ += has_length ? 8 : 4;
    if (at_ + length > bytes_.size()) return BadInput("the file is cut short");
    if (length > 0) node.comment = Text(at_, length);
    at_ += length;
    return node;
  }

  std::string bytes_;
  const int version_;
  RecordBuilder& builder_;
  std::size_t at_ = kXqfNodesAt;
  int men_key_ = 0;
  int origin_key_ = 0;
  int target_key_ = 0;
  std::uint32_t length_key_ = 0;
};

std::string InGbk(absl::string_view text) {
  return io::Recode(absl::StrReplaceAll(text, {{"\n", "\r\n"}}), io::kUtf8, io::kGbk).value_or("");
}

// As many whole characters as fit.
std::string XqfFieldText(absl::string_view text, std::size_t size) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = std::max(io::SequenceLength(text, at), 1);
    const std::string character = InGbk(text.substr(at, length));
    if (bytes.size() + character.size() >= size) break;
    bytes += character;
    at += length;
  }
  return static_cast<char>(bytes.size()) + bytes;
}

void AppendXqfNode(std::array<int, 4> head, absl::string_view comment, std::string& bytes) {
  const std::string text = comment.empty() ? "" : InGbk(comment);
  for (const int byte : head) bytes += static_cast<char>(byte);
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(text.size() >> shift);
  bytes += text;
}

// A node's descendants come before its next sibling, so the forks follow in reverse.
void AppendXqfLine(const Line& line, bool has_sibling, std::string& bytes) {
  for (const RecordedMove& node : line) {
    const auto [from, to] = PointsOfMove(node.text);
    const int flags = (&node != &line.back() ? 0xF0 : 0) |
                      (std::exchange(has_sibling, false) || !node.variations.empty() ? 0x0F : 0);
    AppendXqfNode({XqfOfPoint(from) + kXqfOriginBias, XqfOfPoint(to) + kXqfTargetBias, flags, 0},
                  NoteOn(node), bytes);
  }
  for (std::size_t index = line.size(); index-- > 0;) {
    const std::vector<Line>& variations = line[index].variations;
    for (const Line& variation : variations)
      AppendXqfLine(variation, &variation != &variations.back(), bytes);
  }
}

absl::StatusOr<std::string> WriteXqf(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, StartOf(record));
  std::string bytes = {'X', 'Q', kPlainXqf};
  bytes.resize(kXqfMenAt);
  for (const int point : MenOfPosition(start->StartText()))
    bytes += static_cast<char>(XqfOfPoint(point));
  bytes.resize(kXqfNodesAt);
  const Result& result = record.result;
  bytes[kXqfMoverAt] = static_cast<char>(start->ToMove());
  bytes[kXqfResultAt] = static_cast<char>(result.IsDraw() ? 3 : result.winners);
  const std::size_t kind =
      std::ranges::find(kXqfKinds, ValueOf(record.headers, kXqfKindHeader)) - kXqfKinds.begin();
  bytes[kXqfKindAt] = static_cast<char>(kind < kXqfKinds.size() ? kind : UsualXqfKind(record));
  for (const XqfField& field : kXqfFields) {
    const std::string text = XqfFieldText(record.Header(field.name), field.size);
    bytes.replace(field.at, text.size(), text);
  }
  AppendXqfNode({kXqfOriginBias, kXqfTargetBias, record.moves.empty() ? 0 : 0xF0, 0xFF},
                record.comment, bytes);
  AppendXqfLine(record.moves, false, bytes);
  return bytes;
}

}  // namespace

std::vector<Format> XqfFormats() {
  const auto read = [](absl::string_view bytes, RecordBuilder& builder) {
    return XqfReader(bytes, builder).Read();
  };
  return {{"xqf",
           "xqf",
           {"xiangqi"},
           IsXqf,
           CutWholeBytes,
           read,
           WriteXqf,
           {.variations = true, .fouls = true, .spells = NamesTwoPoints},
           true,
           std::nullopt}};
}

}  // namespace qiyuan::records
