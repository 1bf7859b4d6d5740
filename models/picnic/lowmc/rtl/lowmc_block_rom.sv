// A table in block RAM, however shallow it is. Data follows the address by one cycle.
module lowmc_block_rom #(
    parameter  int Depth       = 2,
    parameter  int Width       = 1,
    parameter      File        = "",
    localparam int AddressBits = pqc_pkg::index_bits(Depth)
) (
    input  logic                   clk_i,
    input  logic [AddressBits-1:0] read_address_i,
    output logic [      Width-1:0] read_data_o
);

  (* rom_style = "block" *) logic [Width-1:0] words[0:Depth-1];

  initial if (File != "") $readmemh(File, words);

  always_ff @(posedge clk_i) read_data_o <= words[read_address_i];

endmodule
