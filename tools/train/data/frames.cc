#include "tools/train/data/frames.h"

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/match.h"
#include "rules/common/status.h"

namespace qiyuan::train {
namespace {

constexpr absl::string_view kFrameMagic = "\x28\xB5\x2F\xFD";
// Of a frame and of its text. Twenty of the longest games are far below it.
constexpr std::size_t kLargestFrame = 8 << 20;

absl::Status TooLarge() {
  return BadInput("a zstd frame may hold ", kLargestFrame >> 20,
                  " MB and has to give its size; unpack this file with `zstd -d`");
}

// The bytes of a file from a place on: enough for the largest frame, or all that are left.
class Window {
 public:
  explicit Window(std::istream& file) : file_(file) { Skip(0); }

  absl::string_view bytes() const { return absl::string_view(buffer_).substr(start_); }
  std::int64_t offset() const { return offset_; }
  bool ReachesEnd() const { return !file_.good(); }

  void Skip(std::size_t count) {
    start_ += count;
    offset_ += static_cast<std::int64_t>(count);
    if (ReachesEnd() || bytes().size() >= kLargestFrame) return;
    buffer_.erase(0, std::exchange(start_, 0));
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + kLargestFrame);
    file_.read(&buffer_[kept], kLargestFrame);
    buffer_.resize(kept + file_.gcount());
  }

  // To the next place at which a frame may start.
  void SkipDamage() {
    Skip(1);
    while (!bytes().empty() && !StartsFrame(bytes())) {
      const std::size_t rest = bytes().size() - (ReachesEnd() ? 0 : kFrameMagic.size());
      Skip(std::min(bytes().find(kFrameMagic), rest));
    }
  }

 private:
  std::istream& file_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::int64_t offset_ = 0;
};

absl::StatusOr<absl::string_view> FrameAt(const Window& window) {
  const absl::string_view bytes = window.bytes();
  const std::size_t size = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
  if (ZSTD_isError(size) == 0) return bytes.substr(0, size);
  if (ZSTD_getErrorCode(size) != ZSTD_error_srcSize_wrong) return BadInput(ZSTD_getErrorName(size));
  return window.ReachesEnd() ? absl::OutOfRangeError("it is cut short") : TooLarge();
}

}  // namespace

absl::StatusOr<std::string> Compress(absl::string_view text) {
  if (text.size() > kLargestFrame) return BadInput("these games are too long to keep");
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(text.size()), 0);
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), text.data(), text.size());
  if (ZSTD_isError(size) != 0) return absl::InternalError(ZSTD_getErrorName(size));
  frame.resize(size);
  return frame;
}

bool StartsFrame(absl::string_view bytes) { return absl::StartsWith(bytes, kFrameMagic); }

absl::StatusOr<std::string> Decompress(absl::string_view frame) {
  const auto expected = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (expected > kLargestFrame) return TooLarge();
  std::string text(expected, 0);
  const std::size_t size = ZSTD_decompress(text.data(), text.size(), frame.data(), frame.size());
  if (ZSTD_isError(size) != 0) return BadInput(ZSTD_getErrorName(size));
  return text;
}

absl::Status VisitFrames(std::istream& file, const FrameVisitor& visit) {
  for (Window window(file); !window.bytes().empty();) {
    const std::int64_t offset = window.offset();
    const absl::StatusOr<absl::string_view> frame = FrameAt(window);
    absl::StatusOr<std::string> text = frame.ok() ? Decompress(*frame) : frame.status();
    if (text.ok()) {
      window.Skip(frame->size());
    } else {
      window.SkipDamage();
      if (!window.bytes().empty()) text = BadInput(text.status().message());
    }
    QIYUAN_RETURN_IF_ERROR(visit(offset, window.offset() - offset, text));
  }
  return absl::OkStatus();
}

}  // namespace qiyuan::train
