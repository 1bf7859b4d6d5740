#include "sim/math/binary_field.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include "sim/design/error.hpp"
#include "sim/math/dispatch.hpp"

namespace pqcsim {
namespace {

int degree_of(unsigned polynomial) { return count_bits(polynomial) - 1; }

unsigned remainder_of(unsigned dividend, unsigned divisor) {
  while (dividend != 0 && degree_of(dividend) >= degree_of(divisor)) {
    dividend ^= divisor << (degree_of(dividend) - degree_of(divisor));
  }
  return dividend;
}

/// Shifts and adds with no branch on the data, so that a compiler can vectorise it.
void multiply_lanes(std::uint8_t* __restrict out, const std::uint8_t* __restrict a,
                    const std::uint8_t* __restrict b, std::size_t count, unsigned polynomial) {
  const std::uint8_t modulus = polynomial;
  const std::uint8_t top = 1 << (degree_of(polynomial) - 1);
  for (std::size_t i = 0; i < count; ++i) {
    std::uint8_t sum = 0;
    std::uint8_t column = a[i];
    for (int bit = 0; bit < 8; ++bit) {
      sum ^= (b[i] & (1 << bit)) != 0 ? column : 0;
      column = static_cast<std::uint8_t>(column + column) ^ ((column & top) != 0 ? modulus : 0);
    }
    out[i] = sum;
  }
}

#if defined(__x86_64__)
[[gnu::target("avx2")]] __m256i shuffled(const std::array<std::uint8_t, 16>& table, __m256i index) {
  const __m128i half = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table.data()));
  return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(half),
                             _mm256_and_si256(index, _mm256_set1_epi8(15)));
}

[[gnu::target("avx2")]] void add_combination_avx2(std::uint8_t* out, const std::uint8_t* matrix,
                                                  const std::uint8_t* factors, std::size_t rows,
                                                  std::size_t count,
                                                  const BinaryField::Products* products) {
  for (std::size_t first = 0; first < count; first += BinaryField::kVector) {
    auto* const target = reinterpret_cast<__m256i*>(out + first);
    __m256i sum = _mm256_loadu_si256(target);
    for (std::size_t row = 0; row < rows; ++row) {
      const BinaryField::Products& table = products[factors[row]];
      const __m256i entries =
          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(matrix + row * count + first));
      sum ^= shuffled(table.low, entries) ^ shuffled(table.high, _mm256_srli_epi16(entries, 4));
    }
    _mm256_storeu_si256(target, sum);
  }
}
#endif

}  // namespace

bool is_irreducible(unsigned polynomial) {
  for (unsigned divisor = 2; 2 * degree_of(divisor) <= degree_of(polynomial); ++divisor) {
    if (remainder_of(polynomial, divisor) == 0) return false;
  }
  return polynomial >= 2;
}

void require_irreducible(const char* field, unsigned polynomial, int bits) {
  const bool has_degree = degree_of(polynomial) == bits;
  if (has_degree && is_irreducible(polynomial)) return;
  std::vector<std::string> allowed;
  for (unsigned each = 1U << bits; each < 2U << bits; ++each) {
    if (is_irreducible(each)) allowed.push_back(std::to_string(each));
  }
  throw InputError(text(field, ": ", polynomial, text(" (0x", std::hex, polynomial, ") "),
                        has_degree ? "is reducible" : text("has degree ", degree_of(polynomial)),
                        ". GF(", 1 << bits, ") needs an irreducible polynomial of degree ", bits,
                        ": ", join(allowed)));
}

const BinaryField& BinaryField::of(unsigned polynomial) {
  static std::mutex mutex;
  static std::map<unsigned, BinaryField> fields;
  const std::lock_guard<std::mutex> lock(mutex);
  return fields.try_emplace(polynomial, polynomial).first->second;
}

BinaryField::BinaryField(unsigned polynomial)
    : polynomial_(polynomial), bits_(degree_of(polynomial)), products_(size()), inverses_(size()) {
  std::array<Element, 256> elements{};
  for (int b = 0; b < size(); ++b) elements[b] = b;
  for (int a = 1; a < size(); ++a) {
    std::array<Element, 256> factor{};
    std::array<Element, 256> row{};
    factor.fill(a);
    multiply_each(row.data(), factor.data(), elements.data(), row.size());
    for (int nibble = 0; nibble < 16; ++nibble) {
      products_[a].low[nibble] = row[nibble];
      products_[a].high[nibble] = row[nibble << 4];
    }
    inverses_[a] = std::find(row.begin(), row.end(), 1) - row.begin();
  }
}

void BinaryField::add_combination(Element* out, const Element* matrix, const Element* factors,
                                  std::size_t rows, std::size_t count) const {
#if defined(__x86_64__)
  if (use_avx2()) return add_combination_avx2(out, matrix, factors, rows, count, products_.data());
#endif
  for (std::size_t row = 0; row < rows; ++row) {
    const Element factor = factors[row];
    for (std::size_t i = 0; i < count; ++i) out[i] ^= multiply(factor, matrix[row * count + i]);
  }
}

void BinaryField::multiply_each(Element* out, const Element* a, const Element* b,
                                std::size_t count) const {
  vectorised<multiply_lanes>(out, a, b, count, polynomial_);
}

}  // namespace pqcsim
