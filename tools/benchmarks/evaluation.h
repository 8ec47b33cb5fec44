#pragma once

namespace qiyuan {

void RegisterEvaluationBenchmarks();

}  // namespace qiyuan
