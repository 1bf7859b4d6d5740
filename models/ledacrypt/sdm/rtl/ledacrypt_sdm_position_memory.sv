// The sparse operand, in one bank per core, so that a round's positions take a single read.
module ledacrypt_sdm_position_memory #(
    parameter  int Cores        = 1,
    parameter  int Rounds       = 1,
    parameter  int PositionBits = 1,
    localparam int BankBits     = pqc_pkg::index_bits(Cores),
    localparam int RoundBits    = pqc_pkg::index_bits(Rounds)
) (
    input  logic                          clk_i,
    input  logic [         RoundBits-1:0] round_i,
    input  logic [          BankBits-1:0] bank_i,
    input  logic                          stores_position_i,
    input  logic [      PositionBits-1:0] position_i,
    input  logic                          fetches_i,
    output logic [Cores*PositionBits-1:0] positions_o
);

  for (genvar core = 0; core < Cores; core++) begin : g_bank
    pqc_ram #(.Depth(Rounds), .Width(PositionBits)) u_bank (
        .clk_i,
        .write_i        (stores_position_i && bank_i == BankBits'(core)),
        .write_address_i(round_i),
        .write_data_i   (position_i),
        .read_i         (fetches_i),
        .read_address_i (round_i),
        .read_data_o    (positions_o[core*PositionBits+:PositionBits])
    );
  end

endmodule
