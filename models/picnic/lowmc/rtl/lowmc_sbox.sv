// The S-boxes on the head of the state, and then the reduced round key. Combinational.
module lowmc_sbox #(
    parameter int N    = 4,
    parameter int Head = 3
) (
    input  logic [   N-1:0] state_i,
    input  logic [Head-1:0] head_key_i,
    output logic [   N-1:0] substituted_o
);

  // One assignment for all boxes, so that a simulator evaluates the matrices behind it once.
  function automatic [N-1:0] substitute(input [N-1:0] state);
    logic a, b, c;
    substitute = state;
    for (int box = 0; box < Head; box = box + 3) begin
      {a, b, c} = state[box+:3];
      substitute[box+:3] = {a ^ (b & c), a ^ b ^ (c & a), a ^ b ^ c ^ (a & b)};
    end
  endfunction

  assign substituted_o = substitute(state_i) ^ N'(head_key_i);

endmodule
