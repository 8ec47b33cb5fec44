// Debian's Abseil is not built with ThreadSanitizer, which therefore misses the order that its
// locks impose. The linker sends each call through here, where that order is declared.

#include <sanitizer/tsan_interface.h>

#include "absl/time/time.h"

#define QIYUAN_WRAP(name, symbol, result, ...)          \
  result Real##name(__VA_ARGS__) asm("__real_" symbol); \
  result name(__VA_ARGS__) asm("__wrap_" symbol)

namespace qiyuan::testing {

QIYUAN_WRAP(Lock, "_ZN4absl7debian35Mutex4LockEv", void, void*);
QIYUAN_WRAP(Unlock, "_ZN4absl7debian35Mutex6UnlockEv", void, void*);
QIYUAN_WRAP(Notify, "_ZN4absl7debian312Notification6NotifyEv", void, void*);
QIYUAN_WRAP(Wait, "_ZNK4absl7debian312Notification19WaitForNotificationEv", void, void*);
QIYUAN_WRAP(WaitFor,
            "_ZNK4absl7debian312Notification30WaitForNotificationWithTimeoutENS0_8DurationE", bool,
            void*, absl::Duration);

void Lock(void* mutex) {
  RealLock(mutex);
  __tsan_acquire(mutex);
}

void Unlock(void* mutex) {
  __tsan_release(mutex);
  RealUnlock(mutex);
}

void Notify(void* notification) {
  __tsan_release(notification);
  RealNotify(notification);
}

void Wait(void* notification) {
  RealWait(notification);
  __tsan_acquire(notification);
}

bool WaitFor(void* notification, absl::Duration timeout) {
  const bool notified = RealWaitFor(notification, timeout);
  if (notified) __tsan_acquire(notification);
  return notified;
}

}  // namespace qiyuan::testing
