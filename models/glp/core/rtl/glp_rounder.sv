// Splits each residue into the high part, whose bytes are hashed, and the low part.
//
// It follows the reads of the buffer: entry_i answers the read of the cycle before. A coefficient is
// read once for each byte of its high part. The outputs come 2 + QuotientBits cycles after the read.
module glp_rounder #(
    parameter  int N         = 512,
    parameter  int P         = 8383489,
    parameter  int K         = 16384,
    localparam int IndexBits = $clog2(N),
    localparam int EntryBits = glp_pkg::entry_bits(P, K),
    localparam int FieldBits = glp_pkg::field_bits(K)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 read_i,
    input  logic                 last_i,
    input  logic [          1:0] byte_i,
    input  logic [IndexBits-1:0] index_i,
    input  logic [EntryBits-1:0] entry_i,
    output logic                 valid_o,
    output logic                 last_o,
    output logic [          7:0] high_byte_o,
    output logic [IndexBits-1:0] index_o,
    output logic [EntryBits-1:0] entry_o,
    output logic [FieldBits-1:0] low_o  // plus the bound, so never negative
);

  localparam int Width = $clog2(P);
  localparam int Bound = K - glp_pkg::Weight;
  localparam int MostHigh = glp_pkg::most_high(P, K);
  localparam int HighBytes = glp_pkg::high_bytes(P, K);
  localparam int QuotientBits = $clog2(2 * MostHigh + 1);
  localparam int LiftedBits = FieldBits + QuotientBits;
  // Added to the centred residue, it makes the quotient the high part plus MostHigh.
  localparam int Lift = Bound + MostHigh * (2 * Bound + 1);

  logic fetched_q, centred_q, last;
  logic [1:0] byte_index;
  logic [IndexBits+2:0] read_q;
  logic [Width-1:0] residue;
  logic [LiftedBits-1:0] lifted_q;
  logic [QuotientBits-1:0] quotient;
  logic [8*HighBytes-1:0] high;

  assign residue = entry_i[0+:Width];

  always_ff @(posedge clk_i) begin
    fetched_q <= rst_ni && read_i;
    centred_q <= rst_ni && fetched_q;
    read_q    <= {last_i, byte_i, index_i};
    lifted_q  <= LiftedBits'(residue) + (residue > Width'(P / 2) ? LiftedBits'(Lift - P) : LiftedBits'(Lift));
  end

  glp_divider #(.Divisor(2 * Bound + 1), .QuotientBits(QuotientBits)) u_divider (
      .clk_i,
      .clear_i    (!rst_ni),
      .valid_i    (centred_q),
      .value_i    (lifted_q),
      .valid_o,
      .quotient_o (quotient),
      .remainder_o(low_o)
  );

  pqc_delay #(.Depth(QuotientBits + 1), .Width(IndexBits + 3 + EntryBits)) u_alongside (
      .clk_i, .data_i({read_q, entry_i}), .data_o({last, byte_index, index_o, entry_o})
  );

  assign high        = (8 * HighBytes)'(32'(quotient) - MostHigh);
  assign high_byte_o = 8'(high >> (HighBytes == 1 ? 5'd0 : {byte_index, 3'b0}));
  assign last_o      = valid_o && last;

endmodule
