// UCCI 3.0, the Universal Chinese Chess Interface.

#pragma once

#include <memory>

#include "engine/protocol/protocol.h"
#include "engine/protocol/uci_family/dialect.h"

namespace qiyuan::ucci {

extern const uci_family::Dialect kDialect;

std::unique_ptr<Protocol> NewEngine(std::unique_ptr<Game> game, Output& output);
std::unique_ptr<Client> NewClient(Channel& channel);

}  // namespace qiyuan::ucci
