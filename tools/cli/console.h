// The system calls behind the standard streams.

#pragma once

namespace qiyuan {

enum class Stream { kInput, kOutput, kError };

bool IsTerminal(Stream stream);

// Makes the streams carry UTF-8 bytes unchanged, and a closed pipe an error rather than a signal.
void SetUpConsole();

}  // namespace qiyuan
