// Carries each word's token down the pipeline and shows every stage the part that it needs.
//
//   stage 1         factor      stage D+3   write, zero detectors
//   stage 2         multiply    stage D+4   priority encoder
//   stage D+1       product     stage D+5   keep the best pivot
//   stage D+2       subtract; a loaded word joins here               (D is PipelineDepth)
module less_rref_tokens #(
    parameter int PipelineDepth = 4,
    parameter int RowBits       = 1,
    parameter int BeatBits      = 1,
    parameter int AddressBits   = 1
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    // The token of this cycle's word; at most one of the first three is set.
    input  logic                   token_loads_i,
    input  logic                   token_scales_i,
    input  logic                   token_eliminates_i,
    input  logic                   token_first_i,
    input  logic                   token_search_i,
    input  logic                   token_last_i,
    input  logic [    RowBits-1:0] token_row_i,
    input  logic [AddressBits-1:0] token_base_i,
    input  logic [   BeatBits-1:0] token_beat_i,
    // An elimination issued now would read the pivot row before it is written.
    output logic                   pivot_row_is_late_o,
    // No token will be left after this cycle.
    output logic                   drains_now_o,
    output logic                   factor_first_o,
    output logic                   multiply_scales_o,
    output logic [   BeatBits-1:0] multiply_beat_o,
    output logic                   product_scales_o,
    output logic [   BeatBits-1:0] product_beat_o,
    output logic                   subtract_loads_o,
    output logic                   subtract_scales_o,
    output logic                   write_o,
    output logic [AddressBits-1:0] write_address_o,
    output logic                   keep_search_o,
    output logic                   keep_last_o,
    output logic [    RowBits-1:0] keep_row_o,
    output logic [AddressBits-1:0] keep_base_o,
    output logic [   BeatBits-1:0] keep_beat_o
);

  localparam int ProductStage = PipelineDepth + 1;
  localparam int SubtractStage = PipelineDepth + 2;
  localparam int WriteStage = PipelineDepth + 3;
  localparam int KeepStage = PipelineDepth + 5;
  localparam int RestBits = 2 + RowBits + AddressBits;

  // Bit i belongs to the token in stage i.
  logic [KeepStage:1] valid_q;
  logic [SubtractStage:1] scales_q;
  logic [PipelineDepth:1] starts_pivot_q;

  logic [RestBits-1:0] rest, product_rest;
  logic [RestBits+BeatBits-1:0] subtract_q, write_q, encode_q, keep_q;
  logic keep_search;

  assign rest = {token_search_i, token_last_i, token_row_i, token_base_i};

  pqc_delay #(.Depth(2), .Width(BeatBits)) u_to_multiply (
      .clk_i, .data_i(token_beat_i), .data_o(multiply_beat_o)
  );
  pqc_delay #(.Depth(PipelineDepth - 1), .Width(BeatBits)) u_to_product (
      .clk_i, .data_i(multiply_beat_o), .data_o(product_beat_o)
  );
  pqc_delay #(.Depth(ProductStage), .Width(RestBits)) u_rest (
      .clk_i, .data_i(rest), .data_o(product_rest)
  );

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[KeepStage-1:1], token_scales_i || token_eliminates_i};
    if (token_loads_i) valid_q[SubtractStage] <= 1'b1;
    scales_q <= {scales_q[SubtractStage-1:1], token_scales_i};
    starts_pivot_q <= PipelineDepth'({starts_pivot_q, token_scales_i && token_first_i});
    factor_first_o <= token_first_i;
    subtract_loads_o <= token_loads_i;
    subtract_q <= token_loads_i ? {rest, token_beat_i} : {product_rest, product_beat_o};
    write_q <= subtract_q;
    encode_q <= write_q;
    keep_q <= encode_q;
    if (!rst_ni) begin
      valid_q <= '0;
      scales_q <= '0;
      starts_pivot_q <= '0;
    end
  end

  assign pivot_row_is_late_o = PipelineDepth'(starts_pivot_q << 1) != '0;
  assign drains_now_o = valid_q[KeepStage-1:1] == '0;
  assign multiply_scales_o = scales_q[2];
  assign product_scales_o = scales_q[ProductStage];
  assign subtract_scales_o = scales_q[SubtractStage];
  assign write_o = valid_q[WriteStage];
  assign write_address_o = write_q[BeatBits+:AddressBits] + AddressBits'(write_q[0+:BeatBits]);
  assign {keep_search, keep_last_o, keep_row_o, keep_base_o, keep_beat_o} = keep_q;
  assign keep_search_o = keep_search && valid_q[KeepStage];

endmodule
