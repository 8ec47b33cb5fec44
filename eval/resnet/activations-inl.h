// Part of kernels.cc, read once for each instruction set: vectors of floats, and the norms.

HWY_BEFORE_NAMESPACE();
namespace qiyuan::resnet::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kChannelStep>;
using SumTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
constexpr int kLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats All(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Floats Read(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE void Put(Floats values, float* to, Write write = Write::kOver) {
  hn::StoreU(write == Write::kOver ? values : values + Read(to), FloatTag(), to);
}

// Highway's own uses fused multiply-add where there is one, so its results differ by processor.
HWY_INLINE Floats Exponential(Floats x) {
  constexpr float kLog2OfE = 1.44269504F;
  constexpr int kMantissaBits = 23;
  const Floats power = hn::Clamp(x, All(-40), All(20)) * All(kLog2OfE);
  const auto whole = hn::NearestInt(power);
  const Floats rest = power - hn::ConvertTo(FloatTag(), whole);
  Floats sum = All(0.00133336F);  // Taylor's series of 2 to the rest.
  for (const float term : {0.00961813F, 0.05550411F, 0.24022651F, 0.69314718F, 1.0F})
    sum = sum * rest + All(term);
  return hn::BitCast(FloatTag(), hn::BitCast(SumTag(), sum) + hn::ShiftLeft<kMantissaBits>(whole));
}

HWY_INLINE Floats Activated(Activation activation, Floats x) {
  if (activation == Activation::kRelu) return hn::Max(x, All(0));
  if (activation == Activation::kIdentity) return x;
  const Floats grown = Exponential(x);
  if (activation == Activation::kSilu) return x * grown / (grown + All(1));
  // Mish is x tanh(log(1 + e^x)).
  const Floats part = grown * (grown + All(2));
  return x * (part / (part + All(2)));
}

// `to` gets the points with no gap between them.
inline void ApplyNorm(const Norm& norm, const float* from, int stride, int points, float* to) {
  const int channels = Padded(norm.channels);
  const Activation activation = norm.activation;
  for (int channel = 0; channel < channels; channel += kLanes) {
    const Floats scale = Read(&norm.scale[channel]);
    const Floats bias = Read(&norm.bias[channel]);
    for (int point = 0; point < points; ++point) {
      Put(Activated(activation, Read(from + point * stride + channel) * scale + bias),
          to + point * channels + channel);
    }
  }
}

}  // namespace qiyuan::resnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
