#include "search/memory.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#include <new>
#endif

namespace qiyuan {

namespace {

constexpr std::size_t kHugePage = 2 << 20;

// A table is read at random, so with small pages nearly every probe misses the TLB.
void AskForHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
  madvise(start, size, MADV_HUGEPAGE);
#endif
}

}  // namespace

void* NewHugePages(std::size_t size) {
  void* start = ::operator new (size, std::align_val_t{kHugePage});
  AskForHugePages(start, size);
  return start;
}

void DeleteHugePages(void* start) { ::operator delete (start, std::align_val_t{kHugePage}); }

bool SearchMemory::Allocate(std::size_t size) {
  Release();
  std::size_t room = size + kHugePage;
  allocation_ = std::calloc(room, 1);
  if (allocation_ == nullptr) return false;
  void* start = allocation_;
  std::align(kHugePage, size, start, room);
  AskForHugePages(start, size);
  bytes_ = {static_cast<std::byte*>(start), size};
  return true;
}

void SearchMemory::Release() {
  std::free(allocation_);
  allocation_ = nullptr;
  bytes_ = {};
  written_ = warm_ = false;
}

void SearchMemory::Warm() {
  constexpr std::size_t kPage = 4096;
  if (std::exchange(warm_, true)) return;
  volatile std::byte* const bytes = bytes_.data();
  for (std::size_t offset = 0; offset < bytes_.size(); offset += kPage) {
    const std::byte value = written_ ? std::byte{bytes[offset]} : std::byte{0};
    bytes[offset] = value;
  }
}

void SearchMemory::Zero() {
  if (std::exchange(written_, false)) std::memset(bytes_.data(), 0, bytes_.size());
}

}  // namespace qiyuan
