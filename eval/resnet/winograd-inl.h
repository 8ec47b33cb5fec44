// Part of kernels.cc, read once for each instruction set: the transforms of tiles. Their points
// are those of FilterTransform.

HWY_BEFORE_NAMESPACE();
namespace qiyuan::resnet::HWY_NAMESPACE {

constexpr float kNear = kNearPoint;
constexpr float kFar = kFarPoint;

// Toom and Cook's matrix B, along one line.
template <int kTile>
HWY_INLINE void Spread(const Floats* in, Floats* out) {
  if constexpr (kTile == 3) {
    const Floats odd = in[3] - in[1];
    const Floats even = in[0] - in[2];
    const Floats step = in[2] - in[1];
    out[0] = even + even + odd;
    out[1] = odd - (in[1] + in[2]);
    out[2] = odd - step * All(3);
    out[3] = odd;
    out[4] = in[4] - in[2] - (odd + odd);
  } else {
    const Floats both = All(kNear * kNear + kFar * kFar);
    const Floats near_even = in[4] - in[2] * All(kFar * kFar);
    const Floats near_odd = in[3] * All(kNear) - in[1] * All(kFar);
    const Floats far_even = in[4] - in[2] * All(kNear * kNear);
    const Floats far_odd = in[3] * All(kFar) - in[1] * All(kNear);
    out[0] = in[0] + in[4] - in[2] * both;
    out[1] = near_even + near_odd;
    out[2] = near_even - near_odd;
    out[3] = far_even + far_odd;
    out[4] = far_even - far_odd;
    out[5] = in[1] + in[5] - in[3] * both;
  }
}

// Their matrix A.
template <int kTile>
HWY_INLINE void Gather(const Floats* in, Floats* out) {
  const Floats even = in[1] + in[2];
  const Floats odd = in[1] - in[2];
  if constexpr (kTile == 3) {
    out[0] = in[0] + even + in[3];
    out[1] = odd + in[3] + in[3];
    out[2] = even + in[3] * All(4) + in[4];
  } else {
    const Floats far_even = in[3] + in[4];
    const Floats far_odd = in[3] - in[4];
    out[0] = in[0] + even + far_even;
    out[1] = odd * All(kNear) + far_odd * All(kFar);
    out[2] = even * All(kNear * kNear) + far_even * All(kFar * kFar);
    out[3] = odd * All(kNear * kNear * kNear) + far_odd * All(kFar * kFar * kFar) + in[5];
  }
}

// `line` is the step from one row of the board to the next.
template <int kTile>
void TransformInputs(const float* HWY_RESTRICT corner, int line, int channels,
                     float* HWY_RESTRICT terms) {
  constexpr int kSpan = SpanOf(kTile);
  for (int channel = 0; channel < channels; channel += kLanes) {
    Floats rows[kSpan][kSpan];
    Floats in[kSpan];
    Floats out[kSpan];
    for (int y = 0; y < kSpan; ++y) {
      for (int x = 0; x < kSpan; ++x) in[x] = Read(corner + y * line + x * channels + channel);
      Spread<kTile>(in, rows[y]);
    }
    for (int x = 0; x < kSpan; ++x) {
      for (int y = 0; y < kSpan; ++y) in[y] = rows[y][x];
      Spread<kTile>(in, out);
      for (int y = 0; y < kSpan; ++y) Put(out[y], terms + (y * kSpan + x) * channels + channel);
    }
  }
}

template <int kTile>
void TransformOutputs(const float* HWY_RESTRICT terms, int channels, Planes to, int board, int top,
                      int left, Write write) {
  constexpr int kSpan = SpanOf(kTile);
  const int corner = (board * to.size + top) * to.size + left;
  for (int channel = 0; channel < channels; channel += kLanes) {
    Floats rows[kSpan][kTile];
    Floats in[kSpan];
    Floats out[kTile];
    for (int y = 0; y < kSpan; ++y) {
      for (int x = 0; x < kSpan; ++x) in[x] = Read(terms + (y * kSpan + x) * channels + channel);
      Gather<kTile>(in, rows[y]);
    }
    for (int x = 0; x < kTile && left + x < to.size; ++x) {
      for (int y = 0; y < kSpan; ++y) in[y] = rows[y][x];
      Gather<kTile>(in, out);
      for (int y = 0; y < kTile; ++y) {
        if (top + y < to.size) Put(out[y], to.At(corner + y * to.size + x) + channel, write);
      }
    }
  }
}

}  // namespace qiyuan::resnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
