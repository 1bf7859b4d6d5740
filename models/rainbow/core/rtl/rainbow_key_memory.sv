// Holds one key, private or public. A shift register gathers each line from whole 64-bit words,
// and writes it in the cycle after the last. Reading runs one line ahead of its use.
module rainbow_key_memory #(
    parameter  int LineBits     = 8,
    parameter  int PrivateLines = 2,
    parameter  int PublicLines  = 2,
    localparam int Depth        = PrivateLines > PublicLines ? PrivateLines : PublicLines,
    localparam int AddressBits  = pqc_pkg::index_bits(Depth)
) (
    input  logic                   clk_i,
    input  logic                   rst_ni,
    input  logic                   start_i,          // forgets the key
    input  logic                   is_public_i,
    input  logic                   word_valid_i,
    input  logic [           63:0] word_i,
    output logic                   holds_private_o,
    output logic                   holds_public_o,
    output logic                   write_o,
    output logic [AddressBits-1:0] write_address_o,
    output logic [   LineBits-1:0] write_line_o,
    input  logic                   rewind_i,         // line 0 follows
    input  logic                   next_i,
    output logic [   LineBits-1:0] line_o
);

  localparam int Words = pqc_pkg::ceil_div(LineBits, 64);
  localparam int WordBits = pqc_pkg::index_bits(Words);

  logic [64*Words-1:0] sipo_q;
  logic [WordBits-1:0] word_q;
  logic [AddressBits-1:0] read_address, next_address_q;
  logic is_public_q, complete_q, full_q, last_word;

  assign holds_private_o = complete_q && !is_public_q;
  assign holds_public_o  = complete_q && is_public_q;
  assign last_word       = word_q == WordBits'(Words - 1);
  assign write_o         = full_q && !complete_q;
  assign write_line_o    = sipo_q[LineBits-1:0];
  assign read_address    = rewind_i ? '0 : next_address_q;

  logic unused_padding;
  assign unused_padding = ^sipo_q;

  always_ff @(posedge clk_i) begin
    full_q <= word_valid_i && last_word;
    if (word_valid_i) begin
      sipo_q <= (64 * Words)'({word_i, sipo_q} >> 64);
      word_q <= last_word ? '0 : word_q + 1'b1;
    end
    if (write_o) begin
      write_address_o <= write_address_o + 1'b1;
      complete_q <= write_address_o == AddressBits'((is_public_q ? PublicLines : PrivateLines) - 1);
    end
    if (rewind_i || next_i) next_address_q <= read_address + 1'b1;
    if (start_i) is_public_q <= is_public_i;
    if (!rst_ni || start_i) begin
      word_q          <= '0;
      write_address_o <= '0;
      complete_q      <= 1'b0;
      full_q          <= 1'b0;
    end
  end

  pqc_ram #(.Depth(Depth), .Width(LineBits)) u_lines (
      .clk_i,
      .write_i        (write_o),
      .write_address_i(write_address_o),
      .write_data_i   (write_line_o),
      .read_i         (rewind_i || next_i),
      .read_address_i (read_address),
      .read_data_o    (line_o)
  );

endmodule
