#pragma once

namespace qiyuan {

void RegisterNetworkBenchmarks();

}  // namespace qiyuan
