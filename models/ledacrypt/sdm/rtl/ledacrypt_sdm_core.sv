// Adds dense * x^e to its accumulator, for one position e in each round.
module ledacrypt_sdm_core #(
    parameter  int P             = 1,
    parameter  int Bw            = 8,
    parameter  int ShifterStages = 1,
    localparam int Words         = pqc_pkg::ceil_div(P, Bw),
    localparam int AddressBits   = pqc_pkg::index_bits(Words),
    localparam int OffsetBits    = pqc_pkg::index_bits(Bw)
) (
    input  logic                              clk_i,
    input  logic                              loads_i,
    input  logic [           AddressBits-1:0] load_address_i,
    input  logic [                    Bw-1:0] dense_i,
    input  logic                              sets_up_i,
    input  logic                              active_i,  // the core has a position in this round
    input  logic [AddressBits+OffsetBits-1:0] position_i,
    input  logic                              reads_i,
    input  logic                              accumulator_read_i,
    input  logic [           AddressBits-1:0] read_address_i,
    input  logic                              clears_i,
    input  logic                              accumulates_i,
    input  logic [           AddressBits-1:0] write_address_i,
    output logic [                    Bw-1:0] sum_o
);

  logic [Bw-1:0] word, aligned;
  logic [OffsetBits-1:0] offset;
  logic is_tail, active_q;

  always_ff @(posedge clk_i) begin
    if (sets_up_i) active_q <= active_i;
  end

  ledacrypt_sdm_operand_memory #(.P(P), .Bw(Bw)) u_operand_memory (
      .offset_o(offset), .word_o(word), .is_tail_o(is_tail), .*
  );
  ledacrypt_sdm_alignment #(
      .Bw(Bw), .TailBits(P - (Words - 1) * Bw), .ShifterStages(ShifterStages)
  ) u_alignment (
      .offset_i(offset), .word_i(word), .is_tail_i(is_tail), .aligned_o(aligned), .*
  );
  ledacrypt_sdm_accumulator #(.Words(Words), .Bw(Bw)) u_accumulator (
      .accumulates_i(accumulates_i && active_q), .aligned_i(aligned), .*
  );

endmodule
