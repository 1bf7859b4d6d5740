// The result memory. Since x^P = 1, it adds the whole product's bits below P, then those above.
module ledacrypt_ddm_reduction #(
    parameter  int P           = 1,
    parameter  int Bw          = 8,
    localparam int Words       = pqc_pkg::ceil_div(P, Bw),
    localparam int AddressBits = pqc_pkg::index_bits(Words)
) (
    input  logic                   clk_i,
    input  logic                   result_read_i,
    input  logic [AddressBits-1:0] read_address_i,
    input  logic                   clears_i,
    input  logic                   adds_i,
    input  logic                   is_upper_i,
    input  logic [AddressBits-1:0] write_address_i,
    input  logic [         Bw-1:0] whole_i,
    input  logic                   is_last_i,
    output logic [         Bw-1:0] result_o
);

  localparam int Shift = P % Bw;
  localparam logic [Bw-1:0] TailMask = {Bw{1'b1}} >> (Words * Bw - P);

  logic [Bw-1:0] previous_q, upper, sum;

  always_ff @(posedge clk_i) previous_q <= whole_i;
  assign upper = previous_q >> Shift | whole_i << (Bw - Shift);

  pqc_ram #(.Depth(Words), .Width(Bw)) u_words (
      .clk_i,
      .write_i     (clears_i || adds_i),
      .write_address_i,
      .write_data_i(clears_i ? Bw'(0) : sum ^ (is_upper_i ? upper : whole_i)),
      .read_i      (result_read_i),
      .read_address_i,
      .read_data_o (sum)
  );

  // The last word's bits above P are leftovers, cut off here.
  assign result_o = is_last_i ? sum & TailMask : sum;

endmodule
