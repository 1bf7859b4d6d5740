// Terms step * Lanes and up of the challenge that a hash stands for. Combinational.
// Term i lies in block i of N/32 coefficients; its group of hash bits is {negative, offset}.
module glp_terms #(
    parameter  int N         = 512,
    parameter  int Lanes     = 1,
    localparam int Steps     = glp_pkg::Weight / Lanes,
    localparam int StepBits  = pqc_pkg::index_bits(Steps),
    localparam int IndexBits = $clog2(N),
    localparam int HashBits  = glp_pkg::hash_bits(N)
) (
    input  logic [           HashBits-1:0] digest_i,
    input  logic [           StepBits-1:0] step_i,
    output logic [Lanes*(IndexBits+1)-1:0] terms_o  // {negative, position}
);

  localparam int GroupBits = HashBits / glp_pkg::Weight;

  logic [Lanes*GroupBits-1:0] groups;

  pqc_select #(.Count(Steps), .Width(Lanes * GroupBits)) u_select (
      .words_i(digest_i), .index_i(step_i), .word_o(groups)
  );

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    logic [GroupBits-1:0] group;
    logic [IndexBits-1:0] block, offset;
    assign group  = groups[lane*GroupBits+:GroupBits];
    assign block  = IndexBits'(step_i) << $clog2(Lanes) | IndexBits'(lane);
    assign offset = IndexBits'(group) & IndexBits'(N / glp_pkg::Weight - 1);
    assign terms_o[lane*(IndexBits+1)+:IndexBits+1] = {
      group[GroupBits-1], block << GroupBits - 1 | offset
    };
  end

endmodule
