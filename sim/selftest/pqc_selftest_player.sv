// Offers the {last, data} words of a hex file, one in every cycle in which they are taken.
module pqc_selftest_player #(
    parameter int Width = 1,
    parameter int Words = 1,
    parameter     File  = ""
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    output logic             valid_o,
    input  logic             ready_i,
    output logic [Width-1:0] data_o,
    output logic             last_o
);

  localparam int AddressBits = pqc_pkg::index_bits(Words);

  logic [AddressBits-1:0] address_q, address_d;
  logic [Width:0] word;
  logic is_final;

  // The ROM reads the next address, so a word is there in the cycle after the last was taken.
  assign is_final = address_q == AddressBits'(Words - 1);
  assign address_d = !rst_ni ? '0 : address_q + AddressBits'(ready_i && !is_final);
  assign {last_o, data_o} = word;

  pqc_rom #(.Depth(Words), .Width(Width + 1), .File(File)) u_rom (
      .clk_i,
      .read_i        (1'b1),
      .read_address_i(address_d),
      .read_data_o   (word)
  );

  always_ff @(posedge clk_i) begin
    address_q <= address_d;
    valid_o   <= !rst_ni || (valid_o && !(ready_i && is_final));
  end

endmodule
