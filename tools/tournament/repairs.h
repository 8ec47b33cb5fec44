// The organiser's actions that change pairings and names.

#pragma once

#include "tools/tournament/organiser.h"

namespace qiyuan::tournament {

Reply Unpair(const Request& request, Journal& journal);
Reply PairByHand(const Request& request, Journal& journal);
Reply GiveBye(const Request& request, Journal& journal);
Reply Rename(const Request& request, Journal& journal);
Reply AddRound(const Request& request, Journal& journal);

}  // namespace qiyuan::tournament
