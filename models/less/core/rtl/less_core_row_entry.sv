// One entry of the multiplier's row register. A lane of the scatter hits it if both halves of the
// lane's target match the entry's column.
module less_core_row_entry #(
    parameter int PathWidth = 1,
    parameter int EntryBits = 1
) (
    input  logic                           clk_i,
    input  logic                           clear_i,
    input  logic [          PathWidth-1:0] high_hits_i,
    input  logic [          PathWidth-1:0] low_hits_i,
    input  logic [PathWidth*EntryBits-1:0] products_i,
    output logic [          EntryBits-1:0] entry_o
);

  logic [PathWidth-1:0] hits;
  logic [EntryBits-1:0] product;

  assign hits = high_hits_i & low_hits_i;
  less_core_one_hot_select #(.Count(PathWidth), .Width(EntryBits)) u_product (
      .words_i(products_i), .flags_i(hits), .word_o(product)
  );

  always_ff @(posedge clk_i) if (clear_i || hits != '0) entry_o <= product;

endmodule
