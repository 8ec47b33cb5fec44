#pragma once

#include <memory>

#include "engine/protocol/client.h"

namespace qiyuan::gtp {

// Uses the native commands if the engine lists them, and otherwise the standard ones.
std::unique_ptr<Client> NewClient(Channel& channel);

}  // namespace qiyuan::gtp
