#include "models/less/rref/row_arithmetic.hpp"

#include <algorithm>

#include "models/less/rref/column_memory.hpp"

namespace pqcsim::less::rref {

RowArithmetic::RowArithmetic(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      shape_(shape),
      field_(shape.q),
      inverse_table_(field_.inverses()),
      words_(shape.depth + 1, Word(shape.stride)),
      products_(shape.depth, Word(shape.stride)),
      pivot_row_(shape.beats * shape.stride),
      input_(shape.stride),
      result_(shape.stride) {}

void RowArithmetic::multiply(const Token& token) {
  if (token.kind == Token::kScale) {
    field_.scale(products_.input().data(), words_[1].data(), inverse_, shape_.stride);
  } else if (token.kind == Token::kEliminate) {
    field_.scale(products_.input().data(), pivot_word(token.beat), entry_, shape_.stride);
  }
}

void RowArithmetic::subtract(const Token& token) {
  const Word& product = products_[shape_.depth];
  if (token.kind == Token::kEliminate) {
    field_.subtract(result_.data(), words_[shape_.depth + 1].data(), product.data(), shape_.stride);
  } else if (token.kind != Token::kNone) {
    result_ = token.kind == Token::kScale ? product : input_;
  }
}

void RowArithmetic::evaluate(const DelayLine<Token>& tokens, const Element* word, int pivot_lane) {
  if (tokens[Shape::kFactorStage].kind == Token::kNone) return;
  std::copy_n(word, shape_.stride, words_.input().data());
  selected_entry_ = word[pivot_lane];
}

void RowArithmetic::commit(const DelayLine<Token>& tokens, const Limb* loaded) {
  // Each register is read before the stage that feeds it overwrites it.
  const Token& multiplied = tokens[Shape::kMultiplyStage];
  subtract(tokens[shape_.subtract_stage]);
  multiply(multiplied);
  if (const Token& token = tokens[shape_.product_stage]; token.kind == Token::kScale) {
    std::copy_n(products_[shape_.depth - 1].data(), shape_.stride, pivot_word(token.beat));
  }
  if (tokens[Shape::kFactorStage].first) {
    entry_ = selected_entry_;
    inverse_ = inverse_table_[selected_entry_];
  }
  if (loaded != nullptr) unpack_fields(input_.data(), loaded, shape_.lanes, shape_.entry_bits);
  words_.shift();
  products_.shift();
  count_busy(multiplied.kind != Token::kNone);
}

void RowArithmetic::probe(Probes& probes) const {
  probes.add("entry_q", entry_, shape_.entry_bits);
  probes.add("inverse_q", inverse_, shape_.entry_bits);
  probe_entries(probes, "pivot_row_0", shape_, [this] { return pivot_row_.data(); });
  probe_entries(probes, "result_q", shape_, [this] { return result(); });
}

}  // namespace pqcsim::less::rref
