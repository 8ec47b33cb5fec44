#pragma once

#include <algorithm>
#include <cassert>

namespace qiyuan {

// A list in fixed storage, so that generating moves never allocates. Creating one costs nothing
// as long as Move has no default member initialisers.
template <typename Move, int kLimit>
class MoveList {
 public:
  static constexpr int kCapacity = kLimit;

  void Add(Move move) {
    assert(size_ < kCapacity);
    moves_[size_++] = move;
  }
  void Clear() { size_ = 0; }
  // For generators that write through end() themselves, and for dropping a tail.
  void Resize(int size) {
    assert(size <= kCapacity);
    size_ = size;
  }
  template <typename Predicate>
  void RemoveIf(Predicate unwanted) {
    size_ = static_cast<int>(std::remove_if(begin(), end(), unwanted) - begin());
  }
  bool Contains(Move move) const { return std::find(begin(), end(), move) != end(); }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move& operator[](int index) { return moves_[index]; }
  const Move& operator[](int index) const { return moves_[index]; }
  Move* begin() { return moves_; }
  Move* end() { return moves_ + size_; }
  const Move* begin() const { return moves_; }
  const Move* end() const { return moves_ + size_; }

 private:
  int size_ = 0;
  Move moves_[kLimit];
};

}  // namespace qiyuan
