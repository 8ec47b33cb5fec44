#pragma once

#include "rules/common/rng.h"
#include "rules/junqi/deployment.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// A deployment that guards its flag and buries no useful piece. It differs from seed to seed,
// since a fixed one is learnt in a game or two.
Deployment SoundDeployment(Rng& rng);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
