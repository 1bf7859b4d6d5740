// The addresses for moving an entry from one memory to another. Started in cycle c, it reads in
// cycles c+1 to c+N and writes a cycle behind.
module glp_mover #(
    parameter  int N         = 512,
    localparam int IndexBits = $clog2(N)
) (
    input  logic                 clk_i,
    input  logic                 clear_i,
    input  logic                 start_i,
    output logic                 idle_o,
    output logic                 read_o,
    output logic [IndexBits-1:0] read_index_o,
    output logic                 write_o,
    output logic [IndexBits-1:0] write_index_o,
    output logic                 finish_o  // with the last write
);

  assign idle_o   = !read_o && !write_o;
  assign finish_o = write_o && !read_o;

  always_ff @(posedge clk_i) begin
    write_index_o <= read_index_o;
    if (clear_i) begin
      {read_o, write_o, read_index_o} <= '0;
    end else begin
      read_o  <= start_i || read_o && !(&read_index_o);
      write_o <= read_o;
      if (read_o) read_index_o <= read_index_o + 1'b1;
    end
  end

endmodule
