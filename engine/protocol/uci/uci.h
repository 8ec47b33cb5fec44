// UCI for xiangqi, as Pikafish speaks it: ranks run from 0 to 9, and "w" is Red.

#pragma once

#include <memory>

#include "engine/protocol/protocol.h"
#include "engine/protocol/uci_family/dialect.h"

namespace qiyuan::uci {

inline constexpr char kStartFen[] =
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

extern const uci_family::Dialect kDialect;

std::unique_ptr<Protocol> NewEngine(std::unique_ptr<Game> game, Output& output);
std::unique_ptr<Client> NewClient(Channel& channel);

}  // namespace qiyuan::uci
