// Part of kernels.cc, read once for each instruction set: the matrix products, where most of the
// time goes.

HWY_BEFORE_NAMESPACE();
namespace qiyuan::resnet::HWY_NAMESPACE {

using Sums = hn::Vec<SumTag>;

// A block of sums stays in registers, of which AVX-512 has twice as many.
constexpr int kRowsAtOnce = 5;
constexpr int kVectorsAtOnce = kLanes == kChannelStep ? 4 : 2;

// Each lane of `inputs` and `weights` holds two 16-bit numbers.
HWY_INLINE Sums AddPairProducts(Sums sums, Sums inputs, Sums weights) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  // With the intrinsic, GCC copies each sum to another register and back.
  asm("vpdpwssd %2, %1, %0" : "+v"(sums.raw) : "v"(inputs.raw), "v"(weights.raw));
  return sums;
#elif HWY_TARGET == HWY_AVX2
  // Left to itself, GCC multiplies far ahead of adding, and runs out of registers.
  Sums products;
  asm("vpmaddwd %3, %2, %1\n\tvpaddd %1, %0, %0"
      : "+x"(sums.raw), "=&x"(products.raw)
      : "x"(inputs.raw), "x"(weights.raw));
  return sums;
#elif HWY_TARGET == HWY_SCALAR
  const auto low = [](Sums pair) { return static_cast<std::int16_t>(pair.raw); };
  return Sums(sums.raw + low(inputs) * low(weights) + (inputs.raw >> 16) * (weights.raw >> 16));
#else
  const hn::Repartition<std::int16_t, SumTag> halves;
  Sums second = hn::Zero(SumTag());
  const Sums first =
      hn::ReorderWidenMulAccumulate(SumTag(), hn::BitCast(halves, inputs),
                                    hn::BitCast(halves, weights), hn::Zero(SumTag()), second);
  return sums + hn::RearrangeToOddPlusEven(first, second);
#endif
}

// One term of so many tiles, for so many vectors of outputs. Unless every loop over the sums is
// marked for unrolling, GCC keeps them in memory.
template <int kRows, int kVectors>
HWY_NOINLINE void MultiplyBlock(const Filter& filter, int term, int tile, int output,
                                Scratch& scratch) {
  const std::size_t terms = filter.terms();
  const std::size_t inputs = filter.inputs;
  const std::size_t outputs = filter.outputs;
  const std::size_t first_row = tile * terms + term;
  const std::int16_t* rows = &scratch.inputs[first_row * inputs];
  const std::int16_t* columns[kVectors];
  Sums sums[kRows][kVectors];
#pragma GCC unroll 8
  for (int vector = 0; vector < kVectors; ++vector) {
    const int own = output + vector * kLanes;
    const int lane = own % kChannelStep;
    columns[vector] = &filter.weights[(term * outputs + own - lane) * inputs + 2 * lane];
#pragma GCC unroll 8
    for (int row = 0; row < kRows; ++row) sums[row][vector] = hn::Zero(SumTag());
  }
  std::size_t input = 0;
  do {
    Sums weights[kVectors];
#pragma GCC unroll 8
    for (int vector = 0; vector < kVectors; ++vector)
      std::memcpy(&weights[vector].raw, columns[vector] + input * kChannelStep, sizeof(Sums));
    // The weights outgrow the near caches, so those of the next outputs are fetched ahead.
    for (int vector = 0; vector < kVectors; vector += kChannelStep / kLanes)
      hwy::Prefetch(columns[vector] + input * kChannelStep + kVectors * kLanes * inputs);
#pragma GCC unroll 8
    for (int row = 0; row < kRows; ++row) {
      std::int32_t pair;
      std::memcpy(&pair, rows + row * terms * inputs + input, sizeof pair);
#pragma GCC unroll 8
      for (int vector = 0; vector < kVectors; ++vector) {
        sums[row][vector] =
            AddPairProducts(sums[row][vector], hn::Set(SumTag(), pair), weights[vector]);
      }
    }
    input += 2;
  } while (input < inputs);
  const float* HWY_RESTRICT input_scales = &scratch.input_scales[first_row];
  const float* HWY_RESTRICT scales = &filter.scales[term * outputs + output];
  float* HWY_RESTRICT products = &scratch.products[first_row * outputs + output];
#pragma GCC unroll 8
  for (int row = 0; row < kRows; ++row) {
#pragma GCC unroll 8
    for (int vector = 0; vector < kVectors; ++vector) {
      const Floats scale = All(input_scales[row * terms]) * Read(scales + vector * kLanes);
      Put(hn::ConvertTo(FloatTag(), sums[row][vector]) * scale,
          products + row * terms * outputs + vector * kLanes);
    }
  }
}

// The weights of these outputs stay in the nearest cache while the tiles pass by.
template <int kVectors, int kRows = kRowsAtOnce>
void MultiplyColumns(const Filter& filter, int term, int tile, int tiles, int output,
                     Scratch& scratch) {
  for (; tile + kRows <= tiles; tile += kRows)
    MultiplyBlock<kRows, kVectors>(filter, term, tile, output, scratch);
  if constexpr (kRows > 1) {
    if (tile < tiles)
      MultiplyColumns<kVectors, kRows - 1>(filter, term, tile, tiles, output, scratch);
  }
}

template <int kVectors = kVectorsAtOnce>
void MultiplyTerm(const Filter& filter, int term, int tiles, int output, Scratch& scratch) {
  for (; output + kVectors * kLanes <= filter.outputs; output += kVectors * kLanes)
    MultiplyColumns<kVectors>(filter, term, 0, tiles, output, scratch);
  if constexpr (kVectors > 1) MultiplyTerm<kVectors - 1>(filter, term, tiles, output, scratch);
}

// From the scratch's inputs to its products.
inline void Multiply(const Filter& filter, int tiles, Scratch& scratch) {
  for (int term = 0; term < filter.terms(); ++term) MultiplyTerm(filter, term, tiles, 0, scratch);
}

}  // namespace qiyuan::resnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
