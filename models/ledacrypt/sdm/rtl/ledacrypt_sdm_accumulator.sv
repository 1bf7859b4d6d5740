// A core's partial product: a RAM that reads one word while it writes back the one before.
module ledacrypt_sdm_accumulator #(
    parameter  int Words       = 1,
    parameter  int Bw          = 8,
    localparam int AddressBits = pqc_pkg::index_bits(Words)
) (
    input  logic                   clk_i,
    input  logic                   accumulator_read_i,
    input  logic [AddressBits-1:0] read_address_i,
    input  logic                   clears_i,
    input  logic                   accumulates_i,
    input  logic [AddressBits-1:0] write_address_i,
    input  logic [         Bw-1:0] aligned_i,
    output logic [         Bw-1:0] sum_o
);

  pqc_ram #(.Depth(Words), .Width(Bw)) u_words (
      .clk_i,
      .write_i     (clears_i || accumulates_i),
      .write_address_i,
      .write_data_i(clears_i ? Bw'(0) : sum_o ^ aligned_i),
      .read_i      (accumulator_read_i),
      .read_address_i,
      .read_data_o (sum_o)
  );

endmodule
