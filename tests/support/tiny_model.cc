#include "tests/support/tiny_model.h"

#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>

#include "absl/strings/str_format.h"
#include "rules/common/rng.h"

namespace qiyuan::testing {
namespace {

// None is a whole number of vectors.
constexpr int kTrunk = 20;
constexpr int kMiddle = 18;
constexpr int kPooled = 6;
constexpr int kHead = 10;

class TinyModelWriter {
 public:
  TinyModelWriter(int version, bool as_text) : is_new_(version >= 15), as_text_(as_text) {
    Words(absl::StrFormat("tiny %d 22 19", version));
    if (is_new_) Words("20 20 20 20 40 0.25 150 0 0 0 0 0 0 0 0");
    Words(absl::StrFormat("trunk 2 %d %d %d %d %d", kTrunk, kMiddle, kMiddle, kPooled, kPooled));
    if (is_new_) Words("0 0 0 0 0 0");
    Convolution(is_new_ ? 3 : 5, 22, kTrunk, 3);
    Matrix(19, kTrunk);
    for (const bool pools : {false, true}) is_new_ ? Bottleneck(pools) : Block(kTrunk, pools);
    Norm(kTrunk);
    PolicyHead();
    ValueHead();
  }

  const std::string& bytes() const { return bytes_; }

 private:
  void Words(const std::string& words) { bytes_ += words + "\n"; }
  void Floats(int count, double middle, double spread) {
    if (!as_text_) bytes_ += "@BIN@";
    for (; count > 0; --count) {
      const auto number = static_cast<float>(middle + spread * (2 * rng_.Unit() - 1));
      if (as_text_) absl::StrAppendFormat(&bytes_, "%.9g ", number);
      if (!as_text_) bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
    }
    bytes_ += "\n";
  }
  void Convolution(int width, int inputs, int outputs, double gain = 2) {
    Words(absl::StrFormat("conv %d %d %d %d 1 1", width, width, inputs, outputs));
    Floats(width * width * inputs * outputs, 0, gain / (width * std::sqrt(inputs)));
  }
  void Matrix(int inputs, int outputs, bool with_bias = false) {
    Words(absl::StrFormat("matrix %d %d", inputs, outputs));
    Floats(inputs * outputs, 0, 2 / std::sqrt(inputs));
    if (with_bias) Words(absl::StrFormat("bias %d", outputs));
    if (with_bias) Floats(outputs, 0, 0.3);
  }
  void Activation() { Words(is_new_ ? "activation ACTIVATION_MISH" : "activation"); }
  void Norm(int channels) {
    Words(absl::StrFormat("norm %d 0.001 1 1", channels));
    for (const double middle : {0, 1, 1, 0}) Floats(channels, middle, 0.3);
    Activation();
  }
  void Pooling(int width, int inputs, int biased) {
    Convolution(width, inputs, kPooled);
    Norm(kPooled);
    Matrix(3 * kPooled, biased);
  }
  void Block(int channels, bool pools) {
    Words(pools ? "gpool_block block" : "ordinary_block block");
    Norm(channels);
    Convolution(3, channels, kMiddle);
    if (pools) Pooling(3, channels, kMiddle);
    Norm(kMiddle);
    Convolution(3, kMiddle, channels);
  }
  void Bottleneck(bool pools) {
    Words("nested_bottleneck_block block 2");
    Norm(kTrunk);
    Convolution(1, kTrunk, kMiddle);
    Block(kMiddle, pools);
    Block(kMiddle, false);
    Norm(kMiddle);
    Convolution(1, kMiddle, kTrunk);
  }
  void PolicyHead() {
    Words("policy");
    Convolution(1, kTrunk, kHead);
    Pooling(1, kTrunk, kHead);
    Norm(kHead);
    Convolution(1, kHead, is_new_ ? 2 : 1);
    Matrix(3 * kPooled, is_new_ ? kHead : 1, is_new_);
    if (is_new_) Activation();
    if (is_new_) Matrix(kHead, 2);
  }
  void ValueHead() {
    Words("value");
    Convolution(1, kTrunk, kHead);
    Norm(kHead);
    Matrix(3 * kHead, kHead, true);
    Activation();
    Matrix(kHead, 3, true);
    Matrix(kHead, is_new_ ? 6 : 4, true);
    Convolution(1, kHead, 1);
  }

  const bool is_new_;
  const bool as_text_;
  Rng rng_{1};
  std::string bytes_;
};

}  // namespace

std::string TinyModel(int version, bool as_text) {
  return TinyModelWriter(version, as_text).bytes();
}

std::string TinyModelPath(int version) {
  static struct Folder {
    Folder() { std::filesystem::create_directories(path); }
    ~Folder() {
      std::error_code ignored;
      std::filesystem::remove_all(path, ignored);
    }
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / absl::StrFormat("qiyuan-models-%d", getpid());
  } const folder;
  const std::filesystem::path path = folder.path / absl::StrFormat("tiny%d.bin", version);
  std::ofstream(path, std::ios::binary) << TinyModel(version);
  return path.string();
}

}  // namespace qiyuan::testing
