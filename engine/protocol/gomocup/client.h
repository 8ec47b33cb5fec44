// The referee's side of the Gomocup protocol.

#pragma once

#include <memory>

#include "engine/protocol/client.h"

namespace qiyuan::gomocup {

std::unique_ptr<Client> NewClient(Channel& channel);

}  // namespace qiyuan::gomocup
