// A table read from a hex file. Data follows a read by one cycle and then holds.
module pqc_rom #(
    parameter  int Depth       = 2,
    parameter  int Width       = 1,
    parameter      File        = "",
    localparam int AddressBits = pqc_pkg::index_bits(Depth)
) (
    input  logic                   clk_i,
    input  logic                   read_i,
    input  logic [AddressBits-1:0] read_address_i,
    output logic [      Width-1:0] read_data_o
);

  logic [Width-1:0] words[0:Depth-1];

  // Yosys also elaborates the module with its default, empty, name.
  initial if (File != "") $readmemh(File, words);

  always_ff @(posedge clk_i) begin
    if (read_i) read_data_o <= words[read_address_i];
  end

endmodule
