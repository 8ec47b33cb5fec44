#include "tools/tournament/matching.h"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace qiyuan::tournament {

std::optional<std::vector<int>> CheapestMatching(int vertices, const std::vector<Edge>& edges) {
  using Graph = lemon::SmartGraph;
  using Weights = Graph::EdgeMap<std::int64_t>;
  Graph graph;
  for (int vertex = 0; vertex < vertices; ++vertex) graph.addNode();
  Weights weights(graph);
  for (const Edge& edge : edges) {
    weights[graph.addEdge(Graph::nodeFromId(edge.one), Graph::nodeFromId(edge.other))] = -edge.cost;
  }

  lemon::MaxWeightedPerfectMatching<Graph, Weights> matching(graph, weights);
  if (!matching.run()) return std::nullopt;
  std::vector<int> partners(vertices);
  for (int vertex = 0; vertex < vertices; ++vertex) {
    partners[vertex] = Graph::id(matching.mate(Graph::nodeFromId(vertex)));
  }
  return partners;
}

}  // namespace qiyuan::tournament
