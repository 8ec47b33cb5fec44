#pragma once

namespace qiyuan {

// The build defines it in a file of its own, so that a new version compiles nothing else again.
extern const char kEngineVersion[];

}  // namespace qiyuan
