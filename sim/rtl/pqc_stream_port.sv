// The address of a kernel's memories while it loads N words and while it sends its result, whose
// word is the memory's read register.
module pqc_stream_port #(
    parameter  int N         = 512,
    localparam int IndexBits = pqc_pkg::index_bits(N)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 load_i,
    input  logic                 unloading_i,
    input  logic [IndexBits-1:0] last_index_i,  // of the result
    output logic [IndexBits-1:0] index_o,
    output logic                 loaded_o,      // the last word is being loaded
    output logic                 read_o,
    output logic                 valid_o,
    input  logic                 ready_i,
    output logic                 last_o,
    output logic                 unloaded_o     // the last word is being taken
);

  logic [IndexBits-1:0] index_q;
  logic valid_q, last_q, ends;

  assign ends       = index_q == (load_i ? IndexBits'(N - 1) : last_index_i);
  assign index_o    = index_q;
  assign loaded_o   = load_i && ends;
  assign read_o     = unloading_i && (!valid_q || ready_i && !last_q);
  assign valid_o    = valid_q;
  assign last_o     = last_q;
  assign unloaded_o = valid_q && ready_i && last_q;

  always_ff @(posedge clk_i) begin
    if (read_o) last_q <= ends;
    if (!rst_ni || (load_i || read_o) && ends) index_q <= '0;
    else if (load_i || read_o) index_q <= index_q + 1'b1;
    valid_q <= rst_ni && (read_o || valid_q && !ready_i);
  end

endmodule
