// Holds the key from its arrival until the last ciphertext of a packet has left.
module lowmc_controller #(
    parameter int K = 1
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         key_valid_i,
    input  logic [K-1:0] key_i,
    input  logic         closes_i,     // the last plaintext is taken
    input  logic         finishes_i,   // the last ciphertext is taken
    output logic [K-1:0] key_o,
    output logic         keyed_o,
    output logic         closed_o
);

  logic [K-1:0] key_q;
  logic keyed_q, closed_q;

  assign {key_o, keyed_o, closed_o} = {key_q, keyed_q, closed_q};

  always_ff @(posedge clk_i) begin
    if (key_valid_i && !keyed_q) key_q <= key_i;
    keyed_q  <= rst_ni && !finishes_i && (keyed_q || key_valid_i);
    closed_q <= rst_ni && !finishes_i && (closed_q || closes_i);
  end

endmodule
