#include "search/alpha_beta/table.h"

#include <algorithm>

namespace qiyuan {

int TranspositionTable::Permille() const {
  int seen = 0;
  int fresh = 0;
  for (const Bucket& bucket : buckets_.first(std::min<std::size_t>(250, buckets_.size()))) {
    for (const Slot& slot : bucket.slots) {
      const Contents contents = slot.Load();
      ++seen;
      if (!contents.IsEmpty() && AgeOf(contents) == 0) ++fresh;
    }
  }
  return 1000 * fresh / std::max(seen, 1);
}

}  // namespace qiyuan
