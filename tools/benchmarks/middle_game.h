#pragma once

#include <memory>
#include <string>

#include "engine/player/session.h"

namespace qiyuan {

// The game some way in, by moves that a weak search repeats from run to run.
inline std::unique_ptr<Session> MiddleGame(const std::string& name, const char* player = "auto") {
  constexpr int kPlies = 12;
  auto session = std::make_unique<Session>(NewGame(name).value());
  session->SetOption("hash", "16").IgnoreError();
  while (session->game().Plies() < kPlies && !session->game().Result().finished) {
    session->game().Play(session->Search({.limits = {.nodes = 300}})->move()).IgnoreError();
  }
  if (session->game().Result().finished) session->game().Undo();
  session->SetOption("player", player).IgnoreError();
  return session;
}

}  // namespace qiyuan
