// Files of zstd frames, each of which can be read without the others.

#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan::train {

// With its size and a checksum.
absl::StatusOr<std::string> Compress(absl::string_view text);
bool StartsFrame(absl::string_view bytes);
// Of exactly one frame.
absl::StatusOr<std::string> Decompress(absl::string_view frame);

// Is given each frame's text, or the cause for each stretch between frames that is of no use. The
// cause is OutOfRange for a last frame that is only cut short.
using FrameVisitor = std::function<absl::Status(std::int64_t offset, std::int64_t size,
                                                const absl::StatusOr<std::string>& text)>;

// In constant memory. Stops at the visitor's first failure.
absl::Status VisitFrames(std::istream& file, const FrameVisitor& visit);

}  // namespace qiyuan::train
