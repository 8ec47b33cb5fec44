#pragma once

namespace qiyuan {

// The characters that a diagram may use. Chinese and Japanese ones are two columns wide.
enum class Glyphs { kAscii, kUnicode };

}  // namespace qiyuan
