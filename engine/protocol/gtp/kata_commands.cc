// KataGo's extensions of GTP, other than its ways to search.

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "engine/protocol/gtp/go_manners.h"
#include "engine/protocol/gtp/standard_commands.h"
#include "engine/protocol/gtp/turns.h"
#include "engine/records/formats/go_setup.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

katago::Rules RulesOf(Server& server) {
  return {server.game().spec(), server.gui().passes_politely};
}

// Keeps the board, its history and the komi.
Server::Answer UseRules(Server& server, const absl::StatusOr<katago::Rules>& rules) {
  QIYUAN_RETURN_IF_ERROR(rules.status());
  QIYUAN_RETURN_IF_ERROR(rules->RequireSupported());
  const Game& game = server.game();
  const std::string spec = rules->Spec(BoardSize(game), game.spec().Number("komi"));
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> changed, Replay(game, spec, game.StartText()));
  server.gui().passes_politely = rules->friendly_pass();
  return Done(server.session().AdoptGame(std::move(changed)));
}

Server::Answer SetRules(Server& server, const Arguments& words) {
  return UseRules(server, katago::Rules::Parse(absl::StrJoin(words, " ")));
}

Server::Answer SetRule(Server& server, const Arguments& words) {
  katago::Rules rules = RulesOf(server);
  QIYUAN_RETURN_IF_ERROR(rules.Set(words[0], words[1]));
  return UseRules(server, rules);
}

// KGS's Chinese rules have superko, and its games always end by agreement.
Server::Answer SetKgsRules(Server& server, const Arguments& words) {
  const Arguments names = {"chinese", "japanese", "aga", "new_zealand"};
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(words[0], "rules", names));
  katago::Rules rules = *katago::Rules::Parse(index == 0 ? "chinese-kgs" : names[index]);
  QIYUAN_RETURN_IF_ERROR(rules.Set("friendlyPassOk", "true"));
  return UseRules(server, rules);
}

Server::Answer AskNetwork(Server& server, Seat seat, const std::string& question) {
  if (!server.session().Opinion("network").ok()) return BadInput("the option network is none");
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game,
                          GameToSearch(server.game(), server.gui(), seat));
  return server.session().Opinion(*game, question, server.gui().passes_politely);
}

Server::Answer ShowRawOutputs(Server& server, const Arguments& arguments) {
  constexpr int kSymmetries = 8;
  std::span<const std::string> words = arguments;
  Seat seat = server.game().ToMove();
  if (words.size() > 1 && absl::ascii_isalpha(words[0][0]) && words[0] != "all") {
    QIYUAN_ASSIGN_OR_RETURN(seat, ParseColour(server.game(), words[0]));
    words = words.subspan(1);
  }
  const std::string optimism = words.size() > 1 ? words[1] : "";
  if (words.size() > 1)
    QIYUAN_RETURN_IF_ERROR(ParseNumber(optimism, "the optimism", 0, 1).status());
  const bool wants_all = absl::EqualsIgnoreCase(words[0], "all");
  QIYUAN_ASSIGN_OR_RETURN(const int first,
                          ParseInt(wants_all ? "0" : words[0], "the symmetry", 0, kSymmetries - 1));
  std::string text;
  for (int symmetry = first; symmetry < (wants_all ? kSymmetries : first + 1); ++symmetry) {
    QIYUAN_ASSIGN_OR_RETURN(
        const std::string outputs,
        AskNetwork(server, seat, absl::StrCat("raw-nn ", symmetry, " ", optimism)));
    text += outputs;
  }
  return text;
}

Server::Answer GetParameter(Server& server, const Arguments& words) {
  QIYUAN_ASSIGN_OR_RETURN(const OptionSpec* spec, FindOption(katago::Settings::Specs(), words[0]));
  return server.gui().kata.Value(spec->key);
}

Server::Answer SetParameter(Server& server, const Arguments& words) {
  QIYUAN_RETURN_IF_ERROR(GetParameter(server, words).status());
  katago::Settings settings = server.gui().kata;
  QIYUAN_RETURN_IF_ERROR(settings.Set(words[0], words[1]));
  return Done(UseKataSettings(server, settings));
}

Server::Answer ListParameters(Server& /*server*/, const Arguments& /*words*/) {
  return absl::StrJoin(katago::Settings::Specs(), " ",
                       [](std::string* text, const OptionSpec& spec) { *text += spec.key; });
}

Server::Answer SetStones(Server& server, const Arguments& words) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game,
                          NewGame(server.game().spec().TextWith("handicap", "0")));
  QIYUAN_RETURN_IF_ERROR(AddStones(*game, words));
  server.gui().StartGame();
  return Done(server.session().AdoptGame(std::move(game)));
}

}  // namespace

absl::Status UseKataSettings(Server& server, const katago::Settings& settings) {
  QIYUAN_RETURN_IF_ERROR(
      server.session().Configure(settings.AppliedTo(server.session().options())));
  GuiState& gui = server.gui();
  gui.kata = settings;
  if (settings.Has("resignThreshold") || settings.Has("allowResignation")) {
    gui.resign_percent =
        settings.Value("allowResignation") == "true"
            ? static_cast<int>(std::lround(50 * (1 + settings.Number("resignThreshold"))))
            : 0;
  }
  return absl::OkStatus();
}

void AddKataCommands(Server& server) {
  AddGoCommand(server, "kata-set-rules", "RULES", {1, Arity::kAny}, SetRules);
  AddGoCommand(server, "kata-set-rule", "RULE VALUE", {2}, SetRule);
  AddGoCommand(server, "kata-get-rules", "", {},
               [](Server& own, const Arguments&) { return RulesOf(own).Text(); });
  AddGoCommand(server, "kgs-rules", "RULES", {1}, SetKgsRules);
  AddGoCommand(server, "kata-raw-nn", "[COLOUR] SYMMETRY [OPTIMISM]", {1, 3}, ShowRawOutputs);
  AddGoCommand(server, "qiyuan-inputs", "", {}, [](Server& own, const Arguments&) {
    return AskNetwork(own, own.game().ToMove(), "inputs");
  });
  AddGoCommand(server, "kata-get-param", "KEY", {1}, GetParameter);
  AddGoCommand(server, "kata-set-param", "KEY VALUE", {2}, SetParameter);
  AddGoCommand(server, "kata-list-params", "", {}, ListParameters);
  AddGoCommand(server, "get_komi", "", {},
               [](Server& own, const Arguments&) { return own.game().spec().Value("komi"); });
  server.Add("stop", "", {}, [](const Request&) { return ""; });
  server.Add("clear_cache", "", {}, [&](const Request&) {
    server.session().Clear();
    return "";
  });
}

void AddStandInCommands(Server& server) {
  // GUIs use KataGo's commands only if the name starts so.
  server.Add("name", "", {},
             [](const Request&) { return absl::StrCat("KataGo-compatible ", kEngineName); });
  server.Add("version", "", {}, [](const Request&) {
    return absl::StrCat(katago::kFollowedVersion, "+", kEngineName, "-", kEngineVersion);
  });
  AddGoCommand(server, "set_position", "[COLOUR VERTEX]...", {0, Arity::kAny}, SetStones);
}

}  // namespace qiyuan::gtp
