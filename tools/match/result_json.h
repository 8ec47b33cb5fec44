// How games and terms are spelt in result files. The readers are for use inside a LineReader.

#pragma once

#include "absl/status/statusor.h"
#include "tools/match/json_lines.h"
#include "tools/match/played_game.h"
#include "tools/match/terms.h"

namespace qiyuan {

Json GameJson(const PlayedGame& game);
absl::StatusOr<PlayedGame> GameFromJson(const Json& json);

Json EngineJson(const EngineSettings& engine);
Json TermsJson(const MatchTerms& terms);
absl::StatusOr<MatchTerms> TermsFromJson(const Json& json);

absl::Status CheckFileVersion(const Json& header, int version);

// Refuses a stored value that differs from the wanted one, and says where it first does.
absl::Status CheckSameConfiguration(const Json& stored, const Json& wanted);

}  // namespace qiyuan
