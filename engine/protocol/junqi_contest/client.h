#pragma once

#include <memory>

#include "engine/protocol/client.h"

namespace qiyuan::junqi_contest {

// The referee's side.
std::unique_ptr<Client> NewClient(Channel& channel);

}  // namespace qiyuan::junqi_contest
