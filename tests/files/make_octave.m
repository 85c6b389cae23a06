% Writes octave.txt, in Octave's default text format. Run it in this folder: octave make_octave.m
range = 0:0.1:0.3;
matrix = [1 2 3; 4 5 6];
small = int8([1 2; 3 4]);
mask = [true false];
gaps = [NA NaN Inf];
z = [1+2i 3];
identity = eye(2);
words = {'cat', 'café'; 'dog', ''};
letters = ['ab'; 'cd'];
nested.x = [1; 2];
nested.inner.k = 3;
k = 2;
handle = @(x) x + k;
mixed = {1, {2}};
scattered = sparse([1 0; 0 2]);
last = 7;
save_header_format_string('# Created by Octave');
save octave.txt range matrix small mask gaps z identity words letters nested handle mixed scattered last
