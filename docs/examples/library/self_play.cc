// Plays one game against itself: self_play [GAME]

#include <qiyuan/engine.h>

#include <exception>
#include <iostream>

int main(int argc, char** argv) {
  try {
    qiyuan::Engine engine(argc > 1 ? argv[1] : "othello");
    qiyuan::Engine::Limits limits;
    limits.time = std::chrono::milliseconds(10);
    while (engine.Result() == "ongoing") {
      const std::string move = engine.Search(limits).move;
      std::cout << "seat " << engine.ToMove() << ": " << move << '\n';
      engine.Play(move);
    }
    std::cout << engine.Result() << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
