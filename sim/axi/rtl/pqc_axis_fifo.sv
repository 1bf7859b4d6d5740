// A RAM whose read register shows the oldest word. Depth is a power of two.
module pqc_axis_fifo #(
    parameter int Width = 1,
    parameter int Depth = 2
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             valid_i,
    output logic             ready_o,
    input  logic [Width-1:0] data_i,
    input  logic             last_i,
    output logic             valid_o,
    input  logic             ready_i,
    output logic [Width-1:0] data_o,
    output logic             last_o
);

  localparam int AddressBits = pqc_pkg::index_bits(Depth);

  // One more bit than an address tells a full RAM from an empty one.
  logic [AddressBits:0] written_q, read_q;
  logic [Width:0] oldest;
  logic writes, reads;

  assign ready_o = written_q - read_q != (AddressBits + 1)'(Depth);
  assign writes = valid_i && ready_o;
  assign reads = written_q != read_q && (!valid_o || ready_i);
  assign {last_o, data_o} = oldest;

  pqc_ram #(.Depth(Depth), .Width(Width + 1)) u_ram (
      .clk_i,
      .write_i        (writes),
      .write_address_i(written_q[AddressBits-1:0]),
      .write_data_i   ({last_i, data_i}),
      .read_i         (reads),
      .read_address_i (read_q[AddressBits-1:0]),
      .read_data_o    (oldest)
  );

  always_ff @(posedge clk_i) begin
    if (writes) written_q <= written_q + 1'b1;
    if (reads) read_q <= read_q + 1'b1;
    valid_o <= reads || (valid_o && !ready_i);
    if (!rst_ni) begin
      written_q <= '0;
      read_q <= '0;
      valid_o <= 1'b0;
    end
  end

endmodule
