#include "models/rainbow/core/key_image.hpp"

#include "sim/run/context.hpp"

namespace pqcsim::rainbow::core {
namespace {

constexpr std::size_t kTermsPerPoll = 1 << 14;

/// The term at each place of a polynomial's block: the order in which the Scheduler's two rings
/// form the monomials.
std::vector<int> term_order(const BlockShape& block, const Polynomials& polynomials) {
  std::vector<int> terms(block.elements);
  for (int place = 0; place < block.elements; ++place) {
    const int turned = place - block.head;
    const int j = (turned % block.period + block.period) % block.period;
    const int i = turned < 0 ? block.known : turned % block.known;
    const int row = place / block.period;
    terms[place] = row < block.rows ? polynomials.oil_term(row, j)
                                    : polynomials.term(std::min(i, j), std::max(i, j));
  }
  return terms;
}

/// Pairs each element of a key with its place in the lines, block by block. `Copy` is called with
/// the two, and sets the direction.
template <class Copy>
class Walk {
 public:
  Walk(const Shape& shape, Element* lines, Copy copy) : shape_(shape), next_(lines), copy_(copy) {}

  template <class Map>
  void affine(Block block, Map& map) {
    Element* place = take_lines(block);
    const int size = map.columns.rows();
    for (auto& element : map.offset) copy_(element, *place++);
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < size; ++j) copy_(map.columns[j][i], *place++);
    }
  }

  template <class Set>
  void polynomials(Block block, Set& set) {
    const std::vector<int> order = term_order(shape_.blocks[block], set);
    const std::size_t stride = set.terms.stride();
    for (int index = 0; index < set.terms.columns(); ++index) {
      Element* place = take_lines(block);
      auto* const coefficients = set.terms[0] + index;
      for (const int term : order) copy_(coefficients[term * stride], *place++);
      if (order.size() > kTermsPerPoll) poll_interrupt();
    }
  }

  template <class Key>
  void private_key(Key& key) {
    affine(kAffine1, key.l1);
    polynomials(kLayer1, key.layers[0]);
    polynomials(kLayer2, key.layers[1]);
    affine(kAffine2, key.l2);
  }

 private:
  Element* take_lines(Block block) {
    return std::exchange(next_, next_ + shape_.blocks[block].lines * shape_.lanes);
  }

  const Shape& shape_;
  Element* next_;
  Copy copy_;
};

constexpr auto kToLines = [](Element element, Element& place) { place = element; };
constexpr auto kToKey = [](Element& element, Element place) { element = place; };

KeyImage pack_lines(const Shape& shape, const Elements& lines) {
  const std::size_t count = lines.size() / shape.lanes;
  KeyImage image(count * shape.line_words);
  for (std::size_t line = 0; line < count; ++line) {
    pack_fields(&image[line * shape.line_words], &lines[line * shape.lanes], shape.lanes,
                shape.bits);
  }
  return image;
}

Elements unpack_lines(const Shape& shape, const KeyImage& image, std::size_t count) {
  Elements lines(count * shape.lanes);
  for (std::size_t line = 0; line < count; ++line) {
    unpack_fields(&lines[line * shape.lanes], &image.at(line * shape.line_words), shape.lanes,
                  shape.bits);
  }
  return lines;
}

}  // namespace

KeyImage to_image(const Shape& shape, const PrivateKey& key) {
  Elements lines(shape.private_lines * shape.lanes);
  Walk(shape, lines.data(), kToLines).private_key(key);
  return pack_lines(shape, lines);
}

KeyImage to_image(const Shape& shape, const PublicKey& key) {
  Elements lines(shape.public_lines * shape.lanes);
  Walk(shape, lines.data(), kToLines).polynomials(kPublic, key);
  return pack_lines(shape, lines);
}

PrivateKey private_key_from(const Shape& shape, const KeyImage& image) {
  Elements lines = unpack_lines(shape, image, shape.private_lines);
  PrivateKey key(shape);
  Walk(shape, lines.data(), kToKey).private_key(key);
  return key;
}

PublicKey public_key_from(const Shape& shape, const KeyImage& image) {
  Elements lines = unpack_lines(shape, image, shape.public_lines);
  PublicKey key(shape);
  Walk(shape, lines.data(), kToKey).polynomials(kPublic, key);
  return key;
}

}  // namespace pqcsim::rainbow::core
