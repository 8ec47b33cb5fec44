#pragma once

#include <string>

#include "engine/books/position_book.h"

namespace qiyuan {

inline constexpr char kTextBookHead[] = "#YANEURAOU-DB2016 1.00\n# Written by qiyuan.\n";

// What the book reaches from its start, in YaneuraOu's format.
std::string TextBookOf(PositionBook& book);

}  // namespace qiyuan
