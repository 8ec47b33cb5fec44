#include "engine/equip.h"

#include <utility>

#include "engine/records/files.h"

namespace qiyuan {

absl::Status UseFile(const std::string& path,
                     const std::function<absl::Status(absl::string_view bytes)>& use) {
  if (path.empty()) return use("");
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, records::ReadBytes(path));
  const absl::Status status = bytes.empty() ? BadInput("it is empty") : use(bytes);
  return status.ok() ? status : BadInput("cannot use ", path, ": ", status.message());
}

absl::StatusOr<std::shared_ptr<const Weights>> LoadWeights(const std::string& path,
                                                           const Recipe& recipe) {
  if (path.empty()) return BuiltInWeights(recipe);
  Weights weights = Weights::Blank(recipe);
  if (path != kNoWeights) {
    QIYUAN_RETURN_IF_ERROR(UseFile(path, [&](absl::string_view bytes) -> absl::Status {
      QIYUAN_ASSIGN_OR_RETURN(weights, Weights::Parse(bytes, recipe));
      return absl::OkStatus();
    }));
  }
  return std::make_shared<const Weights>(std::move(weights));
}

}  // namespace qiyuan
