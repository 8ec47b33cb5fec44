// USI, the Universal Shogi Interface.

#pragma once

#include <memory>

#include "engine/protocol/protocol.h"
#include "engine/protocol/uci_family/dialect.h"

namespace qiyuan::usi {

extern const uci_family::Dialect kDialect;

std::unique_ptr<Protocol> NewEngine(std::unique_ptr<Game> game, Output& output);
std::unique_ptr<Client> NewClient(Channel& channel);

}  // namespace qiyuan::usi
